//! Every example has the answer that it states, on every engine and however it is saved.

use std::fs;

use tickpath::formats::read_scenario;
use tickpath::{Engine, Options};

use crate::{as_people_save_it, scenario, solved};

#[test]
fn examples_have_their_stated_answers() {
    let paths = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let texts: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|end| end == "toml"))
        .map(fs::read_to_string)
        .collect();
    assert!(texts.len() >= 8);
    for text in texts.into_iter().map(Result::unwrap) {
        let stated =
            text.lines().find_map(|line| line.strip_prefix("# Answer: ")).unwrap().parse().ok();
        for engine in [Engine::Auto, Engine::Reference, Engine::Interval] {
            assert_eq!(
                solved(&scenario(&text), &Options::new().engine(engine)).ticks(),
                stated,
                "{engine}\n{text}"
            );
        }
        for bytes in as_people_save_it(&text) {
            let problem = read_scenario(&bytes[..], None).unwrap().problem;
            assert_eq!(
                solved(&problem, &Options::new()).ticks(),
                stated,
                "{}",
                String::from_utf8_lossy(&bytes)
            );
        }
    }
}
