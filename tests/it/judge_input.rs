//! Judge inputs: read exactly, or refused with a line, a column and a cause.

use std::io::Read;

use fastrand::Rng;
use tickpath::Problem;
use tickpath::formats::{Judge, JudgeReader, write_scenario};

use crate::{as_people_save_it, scenario};

const ROBOT: &str = "2 3\n0 1 0\n0 0 0\n1 1 3\n1 3 4\n";
const RUNNER: &str = "3\n0 0 1\n0 12 0\n0 0 0\n";
const BRIDGES: &str = "3 4\n1 1 1\n0 3 0\n1 1 1\n";

fn as_scenario(problem: &Problem) -> String {
    let mut text = Vec::new();
    write_scenario(problem, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[track_caller]
fn refuses(reader: JudgeReader, input: &str, expected: &str) {
    let error = reader.read(input.as_bytes()).unwrap_err().to_string();
    assert!(error.starts_with(expected), "{error}\n{input}");
}

#[test]
fn the_way_a_file_is_saved_does_not_matter() {
    for (judge, text) in [(Judge::Robot, ROBOT), (Judge::Runner, RUNNER), (Judge::Bridges, BRIDGES)]
    {
        let clean = judge.reader().strict(true).read(text.as_bytes()).unwrap().problem;
        assert_eq!(tickpath::solve(&scenario(&as_scenario(&clean))), tickpath::solve(&clean));
        for bytes in as_people_save_it(text) {
            assert_eq!(
                as_scenario(&judge.reader().read(&bytes[..]).unwrap().problem),
                as_scenario(&clean)
            );
        }
    }
    let [spaced, packed] = [ROBOT, "2 3\n010\n000\n1 1 3\n1 3 4"]
        .map(|text| Judge::Robot.reader().read(text.as_bytes()).unwrap());
    assert_eq!(as_scenario(&spaced.problem), as_scenario(&packed.problem));
}

/// Hands out its bytes in pieces of any size, as a pipe does.
struct Dribble<'a>(&'a [u8], Rng);

impl Read for Dribble<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let count = self.1.usize(1..3000).min(buffer.len());
        self.0.read(&mut buffer[..count])
    }
}

#[test]
fn large_maps_are_read_number_for_number() {
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let (side, odd) = (random.usize(20..200), [0, 1, 30][seed as usize % 3]);
        let digits = random.u32(1..16);
        let mut value = |_| {
            if random.u32(0..100) < odd {
                random.u64(0..10u64.pow(digits))
            } else {
                random.u64(0..10)
            }
        };
        let values: Vec<u64> = (0..side * side).map(&mut value).collect();
        let mut text = format!("{side}\n");
        for value in &values {
            let blank = if random.u32(0..100) < odd {
                ["\r\n", "  ", "\t", "\u{a0}"][random.usize(0..4)]
            } else {
                " "
            };
            text += &format!("{value}{blank}");
        }
        let problem =
            Judge::Runner.reader().read(Dribble(text.as_bytes(), random.fork())).unwrap().problem;
        let written = as_scenario(&problem);
        let read: Vec<u64> = written
            .split("\"\"\"")
            .nth(1)
            .unwrap()
            .split_whitespace()
            .map(|word| word.parse().unwrap_or(0))
            .collect();
        assert!(read == values, "seed {seed}");
    }
}

#[test]
fn a_fault_deep_in_a_large_map_is_located() {
    for (bad, cause) in [
        ("2", "a cell must be 0 or 1, not 2"),
        ("x", "a cell must be a whole number, not `x`"),
        ("01", "`01` is 2 cells"),
    ] {
        let mut rows = vec![vec!["0"; 400]; 300];
        rows[250][333] = bad;
        let map: Vec<String> = rows.iter().map(|row| row.join(" ")).collect();
        let input = format!("300 400\n{}\n1 1 1\n1 1 1", map.join("\n"));
        refuses(Judge::Robot.reader(), &input, &format!("line 252, column 667: {cause}"));
    }
}

#[test]
fn bad_input_is_located() {
    let [robot, runner, bridges] = [Judge::Robot, Judge::Runner, Judge::Bridges].map(Judge::reader);
    refuses(robot, "", "line 1, column 1: the input ends where the number of rows should be");
    refuses(
        robot,
        "2 3\n0 1 0\n0 0",
        "line 3, column 4: the input ends after 5 of the map's 2 by 3 numbers",
    );
    refuses(robot, &format!("{ROBOT}7"), "line 6, column 1: `7` follows the goal");
    refuses(
        robot,
        &ROBOT.replace("1 1 3", "1 4 3"),
        "line 4, column 3: the start's column must be from 1 to 3, not 4",
    );
    refuses(
        robot,
        &ROBOT.replace("1 3 4", "1 3 9"),
        "line 5, column 5: the goal's direction (1 east",
    );
    refuses(
        robot,
        "1000000000 1000000000\n0",
        "line 1, column 1: the number of rows must be from 1 to 1048576",
    );
    refuses(
        runner,
        "1000000\n0",
        "line 1, column 1: a map of 1000000 by 1000000 cells is too large",
    );
    refuses(runner, "32768\n0", "line 2, column 2: the input ends after 1 of");
    refuses(runner, "1\n-1", "line 2, column 1: a closing time must be from 0 to");
    refuses(
        runner,
        "1\n99999999999999999999999",
        "line 2, column 1: a closing time must be from 0 to",
    );
    refuses(
        runner,
        "1\n 1.5",
        "line 2, column 2: a closing time must be a whole number, not `1.5`",
    );
    refuses(bridges, "2 2\n0 1\n1 1", "line 2, column 1: the start is a cliff");
    refuses(bridges, "2 2\n1 1\n1 0", "line 3, column 3: the goal is a cliff");
    refuses(bridges, "2 0\n1 1\n1 1", "line 1, column 3: the new bridge's period M must be from 1");
}

#[test]
fn only_strict_reading_holds_the_judge_to_its_word() {
    let cases = [
        (
            Judge::Runner,
            "1\n101",
            "line 2, column 1: the judge's limits say that a closing time is from 0 to 100",
        ),
        (
            Judge::Robot,
            "1 2\n1 0\n1 1 1\n1 2 1",
            "line 3, column 1: the judge promises a start on track",
        ),
        (Judge::Robot, "1 3\n0 1 0\n1 1 1\n1 3 1", "line 1, column 1: the judge promises a route"),
        (Judge::Bridges, "2 21\n1 0\n1 1", "line 1, column 3: the judge's limits say"),
        (Judge::Bridges, "2 2\n3 0\n1 1", "line 2, column 1: the judge promises land at the start"),
        (
            Judge::Bridges,
            "2 2\n1 1\n1 1",
            "line 2, column 1: the judge promises a cliff to build on",
        ),
        (
            Judge::Bridges,
            "3 2\n1 0 1\n0 2 1\n1 1 1",
            "line 3, column 3: the judge promises no bridge on a crossing",
        ),
    ];
    for (judge, input, expected) in cases {
        judge.reader().read(input.as_bytes()).unwrap();
        refuses(judge.reader().strict(true), input, expected);
    }
}
