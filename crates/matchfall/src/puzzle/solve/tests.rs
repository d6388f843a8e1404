//! The beams by themselves, which small puzzles never need.

use std::ops::ControlFlow;

use super::*;
use crate::puzzle::samples;
use crate::random::Random;

#[test]
fn beams_alone_close_in_on_the_par() {
    let mut improved = 0;
    for stream in 0..400 {
        let puzzle = samples::puzzle([3, 4, 3], 3, &mut Random::new(4, stream));
        let search = Search::new(&puzzle, Limits::default());
        if search.play.is_cleared() {
            continue;
        }
        let par = samples::reference(&puzzle).par();
        let mut watcher = |_| ControlFlow::Continue(());
        let meter = &mut Meter::new(Limits::default(), &mut watcher);
        let means = &mut Means::new(&search.space, search.limits, meter);
        let (mut known, mut width) = (Known::default(), 1);
        while !known.is_settled() {
            let before = known.best.clone();
            search.beam(&mut known, &mut width, means).unwrap();
            assert!(known.lower_bound <= par.unwrap_or(usize::MAX), "{puzzle:?}");
            improved += usize::from(before.is_some_and(|moves| moves.len() > known.longest() + 1));
        }
        assert_eq!(known.best.map(|moves| search.swaps(&moves).len()), par, "{puzzle:?}");
    }
    assert!(improved > 10, "{improved}");
}
