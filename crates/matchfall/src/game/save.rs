//! Saving a game in mid-play, and checking one that is read back.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::engine::{self, Board, Bookmark, State, Supply, Tally};
use super::number::version;
use super::{Cell, Game, Kind, Level, Outcome, RULES_VERSION};
use crate::board::Backend;

/// The most that one move can add to the score, and so to any other counter.
const MOST_A_MOVE: u64 = 1 << 42;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a saved game")]
struct Saved {
    #[serde(deserialize_with = "version")]
    format: u32,
    #[serde(deserialize_with = "version")]
    rules: u32,
    level: Level,
    cells: Vec<Vec<Cell>>,
    tally: Tally,
    random: Bookmark,
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let saved = Saved {
            format: 1,
            rules: RULES_VERSION,
            level: self.level.clone(),
            cells: self.snapshot().cells,
            tally: self.state.tally,
            random: self.state.supply.bookmark(),
        };
        saved.serialize(to)
    }
}

/// Refuses a state that breaks the rules. Only a [`Replay`](super::Replay) proves that one was reached.
impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        restore(Saved::deserialize(from)?).map_err(serde::de::Error::custom)
    }
}

fn restore(Saved { level, cells, tally, random, .. }: Saved) -> Result<Game, String> {
    let plan = level.plan();
    if cells.len() != level.rows() || cells.iter().any(|row| row.len() != level.cols()) {
        return Err("the saved board is not the size of its level".to_owned());
    }
    let cells = cells.concat();
    let mut state = State::new(plan, Supply::resume(random, &plan.odds));
    (state.board, state.tally) = (Board::new(&plan.layout, &cells), tally);
    for (place, &cell) in plan.layout.reading_order().zip(&cells) {
        let kept = state.board.cell(plan, plan.layout.index(place)) == cell;
        if !kept || !level.cell(place).is_some_and(|drawn| can_become(drawn, cell, &level)) {
            return Err(format!("the saved cell {place:?} cannot occur on its level"));
        }
    }

    let played = level.moves().checked_sub(tally.moves_left).ok_or("too many moves are left")?;
    let counters = [tally.score, tally.pieces_cleared].into_iter().chain(tally.collected);
    let ingredients = state.board.pieces.of_kind(Kind::Ingredient).count();
    if counters.max() > Some(u64::from(played) * MOST_A_MOVE)
        || tally.shuffles > played
        || ingredients > plan.ingredients_drawn
        || u64::from(tally.delivered) + u64::from(ingredients)
            > plan.ingredients_wanted.max(plan.ingredients_drawn).into()
    {
        return Err("a saved count is more than the level and its moves allow".to_owned());
    }
    if engine::unsettled(plan, &state.board).any()
        || (state.board.pieces.of_kind(Kind::Ingredient) & plan.exits).any()
    {
        return Err("the saved board is not at rest".to_owned());
    }

    if state.goals_are_met(plan) {
        state.end(Outcome::Won);
    } else if tally.moves_left == 0 {
        state.end(Outcome::OutOfMoves);
    } else if engine::is_playable(&plan.layout, &mut state) {
        state.tally.outcome = None;
    } else {
        state.end(Outcome::Stuck);
    }
    if state.tally.outcome != tally.outcome {
        return Err("the saved outcome does not fit the board, the goals and the moves".to_owned());
    }
    Ok(Game { level, backend: Backend::best(), state })
}

/// Whether play can turn the cell that a level draws into `cell`.
fn can_become(drawn: Cell, cell: Cell, level: &Level) -> bool {
    let colour = cell.piece.and_then(|piece| piece.colour);
    let fillings = [cell.piece.is_some(), cell.crates > 0, cell.moss];
    let room = usize::from(cell.terrain == super::Terrain::Open);
    fillings.into_iter().filter(|&filled| filled).count() <= room
        && cell.jelly <= drawn.jelly
        && cell.crates <= drawn.crates
        && (!cell.lock || drawn.lock && colour.is_some())
        && (!cell.moss || level.plan().drawn.layers.moss.any())
        && colour.is_none_or(|colour| colour.index() < level.colours())
}
