//! Boards whose answers are written out. `A` is colour 1, `.` empty and `#` a wall.

use matchfall::board::Board;
use matchfall::classic::candy_crush;

use crate::{Rows, check_backends, check_steps};

/// Checks a picture of the board before, on the left, and after, on the right.
#[track_caller]
fn settles(rounds: usize, cleared: usize, picture: &[&str]) {
    let cell = |letter| match letter {
        b'.' => 0,
        b'#' => -1,
        _ => i32::from(letter - b'A') + 1,
    };
    let side = |nth| -> Rows {
        let rows = picture.iter().map(|line| line.split_whitespace().nth(nth).unwrap());
        rows.map(|row| row.bytes().map(cell).collect()).collect()
    };
    let (after, settled) = check_backends(&side(0));
    assert_eq!((after, settled.rounds, settled.cleared), (side(1), rounds, cleared));
    check_steps(&side(0));

    let (mut rows, mut board) = (side(0), Board::from_rows(&side(0)).unwrap());
    assert_eq!((candy_crush(&mut rows), board.settle()), (Ok(()), settled));
    assert!(rows == side(1) && board.iter_rows().eq(&rows));
}

macro_rules! known {
    ($($name:ident: $rounds:literal rounds, $cleared:literal cleared $picture:literal)*) => {$(
        #[test]
        fn $name() {
            settles($rounds, $cleared, &$picture.trim().lines().collect::<Vec<_>>());
        }
    )*};
}

known! {
    crossing_runs_share_a_piece: 1 rounds, 8 cleared "
        ABAD  ....
        BBBD  A.A.
        ABAD  A.A.
        CEFG  CEFG"

    a_fall_makes_a_second_round: 2 rounds, 6 cleared "
        DAA  ...
        DBA  .AA
        EEE  .BA
        DCB  .CB"

    a_solid_block_goes_at_once: 1 rounds, 9 cleared "
        AAA  ...
        AAA  ...
        AAA  ..."

    floating_pieces_fall_without_a_match: 0 rounds, 0 cleared "
        ABC  ...
        ...  ABC
        DEF  DEF"

    floating_pieces_match_before_they_fall: 1 rounds, 3 cleared "
        AAA  ...
        B..  B..
        C.D  C.D"

    floating_pieces_match_where_they_land: 1 rounds, 3 cleared "
        A..  ...
        ..A  ...
        .A.  ..."

    nothing_matches_in_mid_fall: 1 rounds, 3 cleared "
        ABC  .BC
        IAA  .AA
        ICB  .CB
        IDC  ADC"

    a_wall_holds_a_piece_up: 1 rounds, 3 cleared "
        BCD  ...
        AAA  BCD
        #EF  #EF"

    a_wall_breaks_a_run: 0 rounds, 0 cleared "
        AA#AA  AA#AA"

    walls_neither_match_nor_fall: 0 rounds, 0 cleared "
        ###  ###
        #A.  #..
        #..  #A."

    a_run_does_not_wrap_around: 0 rounds, 0 cleared "
        BCAA  BCAA
        ABCA  ABCA"
}
