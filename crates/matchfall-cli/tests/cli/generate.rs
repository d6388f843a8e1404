use crate::run;

#[test]
fn packs_are_read_back_at_their_par_as_text_and_as_json() {
    for (solver, order) in [
        ("zuma", "zuma --unique"),
        ("zuma", "zuma --queue --colours 3"),
        ("zuma", "zuma --unlimited --run-length 4"),
        ("solve", "swap"),
        ("solve", "swap --into-empty --no-vertical"),
    ] {
        for form in ["", "--json"] {
            let line = format!("generate {order} --par 3 --count 3 --seed 5 {form}");
            let pack = run(&line.split_whitespace().collect::<Vec<_>>(), "").stdout;
            let verdicts = run(&[solver, "--json"], pack).json();
            assert_eq!(verdicts.iter().map(|it| &it["par"]).collect::<Vec<_>>(), [3; 3], "{line}");
        }
    }
}

#[test]
fn a_seed_repeats() {
    let pack =
        |seed| run(&["generate", "zuma", "--par", "4", "-n", "5", "--seed", seed], "").stdout;
    assert_eq!(pack("1"), pack("1"));
    assert_ne!(pack("1"), pack("2"));
}

#[test]
fn a_request_that_cannot_be_met_says_why() {
    let line = "generate zuma --json --par 2 --balls 4 --colours 2 --count 30";
    let few = run(&line.split(' ').collect::<Vec<_>>(), "");
    assert_eq!(few.status, 3);
    assert!(
        !few.json().is_empty() && few.stderr.contains("no more of this size"),
        "{}",
        few.stderr
    );
    let refused = run(&["generate", "zuma", "--par", "0"], "");
    assert!(refused.status == 2 && refused.stderr.contains("from 1 to 40"));
}

#[test]
fn a_board_has_the_size_and_pieces_asked_for() {
    let line = "generate swap --json --par 3 --rows 5 --cols 6 --pieces 20";
    let made = run(&line.split(' ').collect::<Vec<_>>(), "").json();
    let board: Vec<Vec<u16>> = serde_json::from_value(made[0]["board"].clone()).unwrap();
    assert_eq!((board.len(), board[0].len()), (5, 6));
    assert_eq!(board.concat().iter().filter(|&&cell| cell != 0).count(), 20);
}
