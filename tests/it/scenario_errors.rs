//! A faulty scenario is refused with the text at fault, the cause, and a way to mend it.

use tickpath::formats::{ReadError, read_scenario};

#[test]
fn errors_point_into_the_file() {
    // The rules after a good map, the text to underline, and words of the message or the help.
    let after_a_map = [
        ("version = 2\nnew_key = 1", "2", "version 2"),
        ("[movr]", "movr", "did you mean `mover`?"),
        ("[mover]\nwiat = true", "wiat", "did you mean `wait`?"),
        ("[mover]\nmap_file = 'x'", "map_file", "above the first [table]"),
        ("[mover]\nmomentum = 'forcd'", "'forcd'", "did you mean `forced`?"),
        ("[mover]\nmax_speed = 3", "3", "needs `momentum`"),
        ("[mover]\nsize = [0, 1]", "[0, 1]", "`size` is zero"),
        ("[mover]\nrest_modes = ['idle']", "'idle'", "no move names the mode `idle`"),
        ("moves = [{}]\n[mover]\nmomentum = 'forced'", "'forced'", "takes the place of [[moves]]"),
        ("[start]\nfacing = 'east'", "'east'", "add `turn"),
        ("[start]\nfacing = 'eest'", "'eest'", "did you mean `east`?"),
        ("[start]\nat = [0, 9]", "[0, 9]", "off the map"),
        ("[start]\nat = [0, -1]", "[0, -1]", "a place is a cell"),
        ("[start]\ntick = -1", "-1", "0 or more"),
        ("[goal]\nneeds = ['key']", "'key'", "nothing gives the item `key`"),
        ("[goal]\nvia = ['S', 'q']", "'q'", "no symbol `q`"),
        ("[cells]\nat = 'S'", "[cells]", "double brackets"),
        ("[[cells]]\ncost = 1", "[[cells]]", "`at` is missing"),
        ("[[cells]]\nat = 'SS'", "'SS'", "given twice"),
        ("[[cells]]\nat = 'S'\nopen = '7..3'", "'7..3'", "is empty"),
        ("[[cells]]\nat = 'S'\nopen = 5", "5", "put it in quotes"),
        ("[[cells]]\nat = 'S'\ngate = '8 every 8'", "'8 every 8'", "does not fit"),
        ("[[cells]]\nat = 'S'\nforced = true", "true", "needs a `portal`"),
        (
            "supplies.plank = 1\n[[cells]]\nat = 'S'\nspends = 'planks'",
            "'planks'",
            "did you mean `plank`?",
        ),
        ("supplies.key = 1\n[[cells]]\nat = 'S'\ngives = 'key'", "'key'", "is a supply"),
        ("[[moves]]\ndistance = 0", "0", "is zero"),
        ("[[moves]]\ndistance = [3, 2]", "[3, 2]", "is empty"),
        ("[[moves]]\ngo = 'all'\nleap = 'knight'", "'knight'", "takes the place of `go`"),
        ("[[moves]]\noccupies = ['0..2']", "['0..2']", "2 ranges are needed"),
        ("[[moves]]\noccupies = ['0..2', '1..']", "'1..'", "bounded"),
        ("[start]\n[[moves]]\nto = 'fast'", "[start]", "the start needs one"),
        ("start.mode = 'rset'\n[[moves]]\nfrom = 'rest'", "'rset'", "did you mean `rest`?"),
        ("start.mode = 'rest'\nmoves = [{}, { from = 'rets' }]", "'rets'", "did you mean `rest`?"),
        ("mover.turn = {}\n[[moves]]\ngo = 'all'", "'all'", "use `leap`"),
        ("[[obstacles]]\npath = [[0, 0], [1, 1]]", "[1, 1]", "share neither"),
        ("[[hazards]]\nat = 'S'\nevery = 0", "0", "is zero"),
        ("[layers]\ncost = '''\n1 1 1\n1 x 1'''", "x", "no number"),
        ("[layers]\ncost = '1 1 1'", "'1 1 1'", "the layer is 1 by 3"),
        ("map_file = 'level.txt'", "'level.txt'", "there is a `map` already"),
    ];
    let whole = [
        ("map = '''\n  S..\n  ..G.\n'''", ".", "row 1 has 4 symbols, but row 0 has 3"),
        ("map = \"\"\"\nSé.\n..G\"\"\"", "é", "name it in [[cells]]"),
        ("map = '..G'", "'..G'", "no symbol `S`"),
        ("map_file = 'level.txt'", "'level.txt'", "may not name other files"),
        ("", "", "no map"),
        ("2\n0 0\n0 0\n", "", "--as runner"),
    ];
    let cases = after_a_map
        .map(|(rules, span, words)| (format!("map = '''\nS..\n..G'''\n{rules}"), span, words));
    for (text, underlined, words) in
        cases.into_iter().chain(whole.map(|(text, span, words)| (text.to_owned(), span, words)))
    {
        let Err(ReadError::Invalid(error)) = read_scenario(text.as_bytes(), None) else {
            panic!("accepted:\n{text}")
        };
        let (line, span) = error.excerpt().unwrap();
        assert_eq!(&line[span], underlined, "{error}\n{text}");
        assert!(error.to_string().contains(words), "{error}\n{text}");
    }
}

#[test]
fn a_damaged_example_never_panics() {
    let text = include_str!("../../examples/warehouse.toml").to_owned() + "# é\n[layers]\n";
    let mut random = fastrand::Rng::with_seed(7);
    let mut refused = 0;
    for _ in 0..3000 {
        let mut bytes = text.clone().into_bytes();
        let (at, from) = (random.usize(200..bytes.len()), random.usize(0..bytes.len()));
        match random.u32(0..3) {
            0 => bytes.truncate(at),
            1 => drop(bytes.remove(at)),
            _ => bytes[at] = bytes[from],
        }
        refused += usize::from(read_scenario(&bytes[..], None).is_err());
    }
    assert!((1000..3000).contains(&refused), "{refused}");
}
