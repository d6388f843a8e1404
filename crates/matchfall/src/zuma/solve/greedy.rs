//! A first solution for a long row, found at once and with no claim to be short.

use std::cmp::Reverse;

use super::position::Position;
use crate::zuma::Shot;

/// Tops up the cheapest run again and again, preferring one that closes a gap between equal balls.
pub fn shots(start: &Position) -> Option<Vec<Shot>> {
    let mut position = start.clone();
    while !position.row.is_empty() {
        let (row, mut at) = (&position.row, 0);
        let payable = row.chunk_by(PartialEq::eq).filter_map(|run| {
            let shot = Shot { at, colour: run[0] };
            at += run.len();
            let joins = shot.at > 0 && row.get(at) == Some(&row[shot.at - 1]);
            let count = usize::from(position.run_length).saturating_sub(run.len()).max(1);
            let is_held = position.hand[shot.colour.index()] as usize >= count;
            is_held.then_some((count, Reverse(joins), shot))
        });
        let (count, _, shot) = payable.min()?;
        for _ in 0..count {
            position.pay(shot)?;
            position.shoot(shot)?;
        }
    }
    Some(position.shots)
}
