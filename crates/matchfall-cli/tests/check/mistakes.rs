//! Default settings catch each plausibly wrong solution, and name its mistake.

use matchfall::reference;
use serde_json::{Value, from_value, json};

use crate::{check, edited, fixture};

/// The counterexample is minimal, within the judges' limits, and expects what the reference says.
#[track_caller]
fn assert_caught(name: &str, source: &str, mistake: Option<&str>) -> Value {
    let found = check(name, source, &["--json"]).counterexample();
    assert_eq!(found["mistake"]["name"], json!(mistake), "{found}");
    assert_eq!((&found["minimal"], &found["after"]), (&json!(true), &json!([])), "{found}");
    assert_ne!(found["got"], found["expected"]);
    let input = &found["input"];
    if let Ok(mut board) = from_value::<Vec<Vec<i32>>>(input["board"].clone()) {
        assert!(board.len() >= 3 && board[0].len() >= 3, "{found}");
        assert!(board.iter().flatten().all(|cell| (1..=2000).contains(cell)), "{found}");
        reference::settle(&mut board);
        assert_eq!(found["expected"], json!(board));
    } else {
        let [row, hand] = ["row", "hand"].map(|key| input[key].as_str().unwrap());
        assert!(row.len() <= 16 && (1..=5).contains(&hand.len()), "{found}");
        assert!(row.as_bytes().chunk_by(u8::eq).all(|run| run.len() < 3), "{found}");
        let par = reference::Zuma::new(3, false).fewest_shots(row, hand);
        assert_eq!(found["expected"], par.map_or(-1, |par| par as i64));
    }
    found
}

/// Each test is a wrong file, or a right one with a passage changed. Then come the mistake that
/// must be named, and the most cells or balls that the counterexample may have.
macro_rules! caught {
    ($($test:ident: $file:literal $(with $old:literal => $new:literal)?, $mistake:expr, $most:literal;)*) => {$(
        #[test]
        fn $test() {
            let source = fixture($file);
            $(let source = edited(source, $old, $new);)?
            let found = assert_caught(&$file["right/".len()..], &source, $mistake.into());
            assert!(size(&found["input"]) <= $most, "{found}");
        }
    )*};
}

fn size(input: &Value) -> usize {
    match input {
        Value::Object(fields) => fields.values().map(size).sum(),
        Value::Array(items) => items.iter().map(size).sum(),
        _ => input.as_str().map_or(1, str::len),
    }
}

caught! {
    clears_early: "wrong/settle_clears_early.py", "clearing before marking ends", 9;
    flood_fill: "wrong/settle_flood_fill.js", "connected groups in place of runs", 9;
    one_round: "right/settle.py" with
        "                    board[r][c] = column[r]" => "                    board[r][c] = column[r]\n            return board",
        "one round only", 12;
    exactly_three: "wrong/settle_exactly_three.py", "runs of exactly three", 12;
    square_board: "right/settle.py" with "len(board[0])" => "min(len(board), len(board[0]))",
        "rows and columns confused", 12;
    falls_sideways: "wrong/settle_falls_sideways.js", "rows and columns confused", 9;
    falls_up: "right/settle.py" with "[0] * (rows - len(kept)) + kept" => "kept + [0] * (rows - len(kept))",
        "gravity upside down", 9;
    rows_only: "right/settle.py" with "range(rows - 2)" => "range(0)", "one direction only", 9;
    missed_edge: "right/settle.py" with " - 2)" => " - 3)", "a missed edge", 9;
    wraps_round: "right/settle.js" with "line[start + n]" => "line.at((start + n) % line.length)",
        "runs that wrap round the edge", 12;
    identity: "right/settle.py" with "] == board" => "] is board", "colours compared by identity", 9;
    bytes: "right/settle.js" with "line[start + n] === line[at]" => "line[start + n] % 256 === line[at] % 256",
        "colours cut to a byte", 9;
    three_rounds: "right/settle.py" with "while True:" => "for _ in range(3):", None, 30;
    thirty_two_columns: "right/settle.py" with "range(cols - 2)" => "range(min(cols, 32) - 2)", None, 99;

    paused_chain: "wrong/zuma_intervals.py", "a paused chain", 10;
    greedy: "wrong/zuma_greedy.py", "a greedy choice", 10;
    whole_runs: "wrong/zuma_whole_runs.js", "no split pairs", 12;
    no_split_pairs: "right/zuma_dfs.py" with " or splits_pair" => "", "no split pairs", 12;
    one_split: "right/zuma_dfs.py" with " or splits_pair" => " or splits_pair and balls == hand",
        "split pairs on the first shot only", 21;
    absent_colours: "right/zuma_bfs.py" with "sorted(set(balls))" => "sorted(set(balls) & set(row))",
        "absent colours dropped", 21;
    absent_from_the_start: "right/zuma_dfs.py" with
        "= fewest(board, hand)" => "= fewest(board, ''.join(b for b in hand if b in board))",
        "absent colours dropped", 21;
    memo_without_hand: "wrong/zuma_memo_by_row.py", "a memo without the hand", 21;
    first_found: "right/zuma_dfs.py" with
        "fewest(after, rest))" => "fewest(after, rest))\n                    if best < inf:\n                        return best",
        "the first solution found", 10;
    no_chain: "right/zuma_bfs.py" with "while count:" => "if count:", "no chain reaction", 6;
    takes_three: "right/zuma_bfs.py" with "{2,}" => "{2}", "runs of exactly three", 8;
    hand_in_order: "right/zuma_dfs.py" with "enumerate(balls)" => "enumerate(balls[:1])",
        "the hand shot in order", 6;
    balls_left: "right/zuma_bfs.py" with "return shots + 1" => "return len(rest)", "a miscount of the shots", 3;
    zero_for_impossible: "right/zuma_bfs.py" with "return -1" => "return 0", "no -1 for an impossible row", 2;
    gives_up: "right/zuma_bfs.py" with "while queue:" => "while not queue:", None, 3;
}

#[test]
fn a_cap_of_a_hundred_rounds_is_caught() {
    let source = edited(fixture("right/settle.py"), "while True:", "for _ in range(100):");
    check("settle.py", source, &["--no-shrink"])
        .says(1, &["may not be the smallest", "rounds in all"]);
}

#[test]
fn a_wrong_board_is_shown_beside_the_right_one() {
    let source = fixture("wrong/settle_clears_early.py");
    let report = "
Input        Expected     Got [wrong]
 1  1  1      0  0  0      0  0  0
 1  1  2      0  1  2     [1] 1  2
 1  2  1      0  2  1     [1] 2  1

The engine's steps
Round 1: 5 pieces [matched], 0 fell↓
";
    let repeat = "check settle settle.py --input ";
    check("settle.py", source, &[]).says(1, &[report, "Likely mistake: clearing before", repeat]);
}

#[test]
fn a_wrong_count_is_shown_with_the_engines_shots() {
    let source = "def findMinStep(board, hand):\n    return -1";
    let answers = "board = \"RR\", hand = \"R\"\nExpected  1\nGot       -1 (impossible)\n";
    check("zuma.py", source, &[]).says(1, &[answers, "1. R into gap", "3 R go"]);
}

#[test]
fn answers_of_the_wrong_kind_are_shown_as_they_came() {
    for (name, returned, shown) in [
        ("zuma.py", "inf", r#"Got       "inf""#),
        ("zuma.py", "None", "Got       nothing"),
        ("zuma.py", "'-1'", r#"Got       "-1""#),
        ("settle.py", "[[0], [0, 0]]", "not a 3×3 board of numbers: [[0],[0,0]]"),
        ("settle.py", "[[-1] * 3] * 3", "[-1][-1][-1]"),
        ("settle.py", "None", "Likely mistake: an unchanged board"),
    ] {
        let source = format!("findMinStep = candyCrush = lambda *input: {returned}");
        check(name, source, &[]).says(1, &[shown]);
    }
}
