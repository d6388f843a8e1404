use insta::assert_snapshot;
use serde_json::json;

use crate::run;

#[test]
fn rules_come_from_the_input_or_from_flags() {
    let par = |args: &[&str], input| {
        run(&[&["solve", "--json"], args].concat(), input).json().remove(0)["par"].take()
    };
    assert_eq!(par(&[], "BAB\nABA"), 1);
    assert_eq!(par(&["--no-vertical"], "BAB\nABA"), json!(null));
    assert_eq!(par(&[], r#"{"board": ["BAB", "ABA"], "rules": {"vertical": false}}"#), json!(null));
    assert_eq!(par(&[], "AA.A"), json!(null));
    assert_eq!(par(&["--into-empty"], "AA.A"), 1);
    assert_eq!(par(&["--no-must-match"], "board = [[1,1,0,0,1]], rules = {into_empty: True}"), 2);
}

#[test]
fn steps_show_the_swap_and_each_round() {
    let steps = run(&["solve", "--board", "B.../AABA/#BCB", "--play", "1,2-1,3", "--steps"], "");
    assert_snapshot!(steps.stdout, @"
        0  1  2  3
     0  B  .  .  .
     1  A  A  B  A
     2  #  B  C  B

    1. 1,2-1,3 (right) clears 3 pieces
        0  1  2  3
     0  B  .  .  .
     1  A  A <B><A>
     2  #  B  C  B

    Round 1: 3 pieces [matched], 1 fell↓
     B  .  .  .       .  .  .  .
    [A][A][A] B   →   B↓ .  .  B
     #  B  C  B       #  B  C  B

    Unfinished: not cleared after 1 swap.
        0  1  2  3
     0  .  .  .  .
     1  B  .  .  B
     2  #  B  C  B
    ");
}

#[test]
fn bad_puzzles_are_named() {
    let wide = "AB".repeat(17);
    for (input, cause) in [
        (r#"{"board": [[1]], "rules": {"vertcal": false}}"#, "column 29: unknown key \"vertcal\""),
        (r#"{"board": [[1]], "rules": {"vertical": 0}}"#, "expected true or false"),
        (r#"{"board": [[1]], "rules": true}"#, "expected braces"),
        (r#"{"format": 2, "board": [[1]]}"#, "this is format 2"),
        (&wide, "at most 32"),
    ] {
        let refused = run(&["solve"], input);
        assert!(refused.status == 2 && refused.stderr.contains(cause), "{}", refused.stderr);
    }
}
