//! `matchfall play`, with piped input.

use serde_json::json;

use crate::folder::Folder;

const SHOWCASE: &str = "
colours = 5
moves = 5
board = 'AABC#@/CDAE_B/?%BDEC/*CDBCE'
goals = { jelly = true, ingredients = 1 }
[layers]
jelly = '2...../....../1...../......'
crates = '....../....../3...../......'
locks = '....../.x..../....../......'
specials = '....../....../...-.|/...+..'
spawns = 'xxxx../....../....x./......'
exits = '....../.....x/....../...xx.'";

fn folder() -> Folder {
    Folder::with(&[("level.toml", SHOWCASE)])
}

#[test]
fn every_mechanic_shows_without_colour() {
    let plain = folder().run("play level.toml").stdout;
    let picture = "
     0    1    2    3    4    5
     ↓    ↓    ↓    ↓    ↓
 0   A₂   A    B    C   ###   @
 1   C  ( D )  A    E         B ▼
 2  ▒3₁  %%%   B   -D    E   |C
 3   *    C    D   +B    C    E
                    ▼    ▼
5 moves left. Score 0.
jelly: 3 to go   ingredients: 1 to go
";
    assert!(plain.contains(picture), "{plain}");
    let coloured = folder().run("play level.toml --color always").stdout;
    let stripped = anstream::adapter::strip_str(&coloured).to_string();
    assert!(coloured.contains('\x1b') && stripped.lines().map(str::trim_end).eq(plain.lines()));
}

#[test]
fn a_swap_is_read_however_it_is_typed() {
    let folder = folder();
    let expected = folder.feed("play level.toml --json", "0,2-1,2").json();
    assert_eq!(expected[1]["events"][0], json!({"type": "swapped", "from": [0, 2], "to": [1, 2]}));
    for typed in ["0 2 down", "0,2d\r\n", "\u{feff}# mine\n\n (1, 2) UP ", "1 2 0 2\nquit\n0 0 r"] {
        let run = folder.feed("play level.toml --json", typed);
        assert_eq!((run.status, run.json()), (0, expected.clone()), "{typed}");
    }
}

#[test]
fn a_bad_order_is_named_and_costs_no_move() {
    let orders =
        "0 0 right\n0 0 up\n1 1 d\n9 9 l\n0,0-2,2\nfly\n2\nundo\nsave\nsave level.toml\nmoves";
    let run = folder().feed("play level.toml --json", orders);
    let lines = run.json();
    let causes = ["no match", "edge", "locked", "outside", "not next", "3 4 right", "3 4 right"];
    for (line, cause) in
        lines[1..].iter().zip(causes.iter().chain(&["no move", "name a file", "overwrite"]))
    {
        assert!(line["error"].as_str().unwrap().contains(cause), "{line}");
    }
    assert_eq!((run.status, &lines[11]), (2, &lines[0]));
    assert!(run.stderr.contains("line 3: "));
    assert_eq!(folder().feed("play", &"1".repeat(9000)).status, 2);
}

#[test]
fn undo_restores_the_game_with_its_future() {
    let lines =
        folder().feed("play 12 --json", "hint\nauto\nauto\nundo\nauto\nrestart\nnew").json();
    assert_eq!(lines[1]["hint"]["from"], lines[2]["events"][0]["from"]);
    assert_eq!(
        (&lines[4]["cells"], &lines[5], &lines[6]),
        (&lines[2]["cells"], &lines[3], &lines[0])
    );
    assert_eq!(lines[7], folder().run("play 12 --game 1 --json").json()[0]);
}

#[test]
fn a_game_played_to_its_end_saves_as_a_valid_replay() {
    let folder = folder();
    let run =
        folder.feed("play --save end.json", &format!("a\nsave early.json\n{}", "a\n".repeat(20)));
    assert!(run.stdout.contains("Won, with") && run.stderr.contains("the game is over"));
    let lines = folder.run("replay early.json end.json --level 1 --json").json();
    assert_eq!((&lines[0]["moves_left"], &lines[1]["outcome"]), (&json!(19), &json!("won")));
}

#[test]
fn each_round_is_drawn_with_a_whole_run_marked() {
    let text = folder().feed("play 1 --steps --bot greedy", &"a\n".repeat(8)).stdout;
    let rounds: Vec<_> = text.split("\nRound ").skip(1).collect();
    assert!(rounds.len() > 8);
    for round in rounds {
        let picture = round.split("\n\n").next().unwrap();
        let hit: Vec<_> = picture.split("[ ").skip(1).map(|cell| cell.chars().next()).collect();
        assert!(hit.len() >= 3 && !picture.contains('·'), "{picture}");
        assert!(
            hit.iter().all(|one| hit.iter().filter(|&other| other == one).count() >= 3),
            "{picture}"
        );
    }
}
