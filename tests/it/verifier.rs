//! The verifier names the first bad step and its rule.

use tickpath::formats::read_route;

use crate::scenario;

/// `steps` is like `start 0 0 0, move 1 0 1`: action, tick, row, column, and any more JSON fields.
fn verdict(text: &str, steps: &str) -> String {
    let step = |step: &str| {
        let [action, tick, row, col, more @ ..] = &step.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{step}")
        };
        let more: String = more.iter().map(|field| format!(",{field}")).collect();
        format!(r#"{{"action":"{action}","tick":{tick},"at":[{row},{col}]{more}}}"#)
    };
    let json = format!(
        "[{}]",
        steps.split(", ").filter(|step| !step.is_empty()).map(step).collect::<Vec<_>>().join(",")
    );
    tickpath::verify(&scenario(text), &read_route(json.as_bytes()).unwrap())
        .map_or_else(|bad| bad.to_string(), |()| "legal".into())
}

#[test]
fn each_rule_is_named() {
    const WALK: &str = "start 0 0 0, move 1 0 1, move 2 0 2";
    let middle = |rule: &str| {
        format!(
            "map = 'SxG'\nsupplies.rope = 0\ncells = [{{ at = 'x', {rule} }}, {{ at = 'G', gives = 'key' }}]"
        )
    };
    let plain = |rules: &str| format!("map = 'S.G'\n{rules}");
    let turns = "mover.turn = { left = 1, spin = false }";
    let cases = [
        (plain(""), WALK, "legal"),
        (plain(""), "start 0.0 0 0, move 1 0.0 1, move 2e0 0 2", "legal"),
        (plain(""), "", "step 0: a route must begin with a `start` step"),
        (plain(""), "start 0 0 1", "step 0: [0, 1] is no start cell"),
        (plain("start.tick = 4"), WALK, "step 0: this start ends at tick 4, not 0"),
        (
            plain(""),
            "start 0 0 0, move 1 0 1",
            "step 1: the route ends on [0, 1], which is no goal cell",
        ),
        (plain(""), "start 0 0 0, move 1 1 0", "step 1: the mover would leave the map"),
        (
            plain(""),
            "start 0 0 0, move 1 0 2",
            "step 1: the move has length 2, but must have length 1",
        ),
        (plain(""), "start 0 0 0, move 1 4294967295 7", "step 1: no move leads from"),
        (plain(""), "start 0 0 0, wait 5 0 0, move 4 0 1", "step 2: time runs backwards"),
        (plain("mover.wait = false"), "start 0 0 0, wait 1 0 0", "step 1: this mover may not wait"),
        (
            plain("mover.momentum = 'forced'"),
            WALK,
            "step 2: the move has length 1, but must have length 2",
        ),
        (plain(turns), WALK, "legal"),
        (
            plain(turns),
            r#"start 0 0 0 "facing":"north", move 1 0 1"#,
            "step 1: the mover faces north, so it cannot go east",
        ),
        (
            plain(turns),
            "start 0 0 0, turn 1 0 0, turn 2 0 0",
            "step 2: the mover may turn only once",
        ),
        (plain(""), r#"start 0 0 0, move 1 0 1 "spent":["rope"]"#, "step 1: its `spent` is not"),
        (
            plain("moves = [{ distance = 'slide' }]"),
            WALK,
            "step 1: nothing stops the slide at [0, 1]",
        ),
        (
            plain("obstacles = [{ path = [[0, 1], [0, 0]] }]"),
            WALK,
            "step 1: the mover swaps cells with obstacle 0",
        ),
        (
            plain("obstacles = [{ path = [[0, 2], [0, 1]] }]"),
            WALK,
            "step 1: obstacle 0 is in [0, 1] at tick 1",
        ),
        (
            plain("goal.stay = true\nhazards = [{ at = 'S', tick = 9 }]"),
            WALK,
            "step 2: the mover cannot stay on the goal",
        ),
        (middle("wall = true"), WALK, "step 1: [0, 1] is a wall"),
        (middle("cost = 3"), WALK, "step 1: this move ends at tick 4, not 1"),
        (middle("open = '0 every 2'"), WALK, "step 1: [0, 1] is closed at tick 1"),
        (
            middle("closed = '500000000'"),
            "start 0 0 0, move 1 0 1, wait 900000000 0 1",
            "step 2: [0, 1] is closed at tick 500000000",
        ),
        (middle("gate = '1..'"), WALK, "step 1: the gate of [0, 1] is shut"),
        (middle("not_from = 'S'"), WALK, "step 1: [0, 1] may not be entered from [0, 0]"),
        (middle("exits = ['west']"), WALK, "step 2: [0, 1] has no exit to the east"),
        (middle("spends = 'rope'"), WALK, "step 1: no `rope` is left"),
        (middle("needs = 'key'"), WALK, "step 1: entering [0, 1] needs the item `key`"),
        (
            middle("portal = 'G', forced = true"),
            WALK,
            "step 2: the move before ended on a forced portal",
        ),
        (middle("portal = 'G', forced = true"), "start 0 0 0, move 1 0 1, jump 1 0 2", "legal"),
    ];
    for (text, steps, expected) in cases {
        let verdict = verdict(&text, steps);
        assert!(verdict.starts_with(expected), "{verdict}\n{steps}\n{text}");
    }
}

#[test]
fn a_file_that_is_no_route_says_why() {
    let cases = [
        (r#"{"status": "unreachable"}"#, "the status is `unreachable`"),
        ("[\n{\"action\": \"moev\"}]", "did you mean `move`?"),
        (r#"[{"action": "start", "tick": 0}]"#, "missing field `at`"),
        (r#"[{"action": "start", "tick": 0.5}]"#, "0.5 is negative, too large, or no whole number"),
        ("", "line 1, column 1"),
    ];
    for (text, expected) in cases {
        let error = read_route(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
