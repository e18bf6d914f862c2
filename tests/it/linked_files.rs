//! Maps and paths in files of their own.

use tickpath::formats::read_scenario;
use tickpath::{Options, Problem};

use crate::{as_people_save_it, solved};

const MAP: &str = "type octile\nheight 3\nwidth 4\nmap\n.S.G\nE@T.\n.OW.\n";
const PATHS: &str = "Agent 0:(0,1)->(0,1)->(0,1)->(0,2)->(0,3)->(1,3)->\nAgent 1: (2,0)\n";

fn read(map: &[u8], paths: &[u8]) -> Result<Problem, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("yard.map"), map).unwrap();
    std::fs::write(folder.path().join("others.txt"), paths).unwrap();
    let text =
        "map_file = 'yard.map'\nobstacles_file = 'others.txt'\nstart.at = [0, 0]\ngoal.at = [0, 3]";
    read_scenario(text.as_bytes(), Some(folder.path()))
        .map(|parsed| parsed.problem)
        .map_err(|error| error.to_string())
}

#[test]
fn the_mover_follows_the_other_robot_however_the_files_are_saved() {
    for (map, paths) in as_people_save_it(MAP).into_iter().zip(as_people_save_it(PATHS)) {
        let problem = read(&map, &paths).unwrap();
        let symbols: String =
            (0..12).filter_map(|index| problem.map().symbol((index / 4, index % 4))).collect();
        assert_eq!(symbols, ".....##..##.");
        assert_eq!(solved(&problem, &Options::new()).ticks(), Some(5));
    }
}

#[test]
fn faults_are_located_in_the_linked_file() {
    let maps = [
        ("E@T.", "E@x.", "line 6, column 3: 'x' is no Moving AI terrain"),
        ("E@T.", "E@T", "line 6, column 1: the row has 3 cells"),
        ("height 3", "height 4", "line 4, column 1: the map has 3 rows"),
        ("height 3", "height 2", "line 7, column 1: the header says that the map ends"),
        ("height 3", "height 1000000000000", "line 4, column 1: a map of"),
        ("width 4\n", "", "line 3, column 1: the header needs"),
    ];
    for (good, bad, expected) in maps {
        let error = read(MAP.replace(good, bad).as_bytes(), b"").unwrap_err();
        assert!(error.contains(&format!("in yard.map, {expected}")), "{error}");
    }
    let paths = [
        ("A:(0,0)->(0,2)", "line 1, column 10: [0, 2] is more than one step"),
        ("\nA:(3,0)", "line 2, column 3: [3, 0] is off the map"),
        ("A:(0,0)->(0", "line 1, column 10: expected a cell"),
        ("A:", "line 1, column 3: expected a cell"),
    ];
    for (text, expected) in paths {
        let error = read(MAP.as_bytes(), text.as_bytes()).unwrap_err();
        assert!(error.contains(&format!("in others.txt, {expected}")), "{error}");
    }
}
