//! Results as text for people. Every mark that colour makes is also made without it.

pub mod board;
pub mod check;
pub mod error;
pub mod game;
pub mod levels;
pub mod pack;
pub mod playtest;
pub mod replay;
pub mod swap;
pub mod turn;
pub mod verdict;
pub mod zuma;

use std::fmt::{Display, Write};
use std::io;

use anstream::{AutoStream, ColorChoice};
use anstyle::{Ansi256Color, Color, Style};
use terminal_size::{Width, terminal_size_of};

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

/// Light shades that black text reads well on, the most distinct first.
const SHADES: [u8; 26] = [
    203, 77, 75, 220, 177, 208, 87, 255, 218, 148, 137, 105, 36, 229, 168, 153, 247, 158, 201, 179,
    31, 107, 216, 183, 46, 138,
];

/// What standard output can show.
#[derive(Clone, Copy)]
pub struct Screen {
    colour: bool,
    /// The terminal's columns. A file or a pipe has no edge, and gets everything.
    width: Option<usize>,
}

impl Screen {
    /// For text that goes into a file.
    pub const PLAIN: Self = Self { colour: false, width: None };

    pub fn of_stdout() -> Self {
        Self {
            colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
            width: terminal_size_of(io::stdout())
                .map(|(Width(width), _)| usize::from(width).max(20)),
        }
    }

    fn paint(self, out: &mut String, style: Style, text: impl Display) {
        let style = if self.colour { style } else { Style::new() };
        let _ = write!(out, "{style}{text}{style:#}");
    }

    fn line(self, out: &mut String, style: Style, text: impl Display) {
        self.paint(out, style, text);
        out.push('\n');
    }
}

/// The look of a piece of the `nth` colour, from 0.
fn tile(nth: usize) -> Style {
    shades(16, SHADES[nth % SHADES.len()])
}

/// Text on a background, by their numbers among a terminal's 256 colours.
const fn shades(text: u8, background: u8) -> Style {
    Ansi256Color(text).on_default().bg_color(Some(Color::Ansi256(Ansi256Color(background))))
}

/// `1,234,567`.
pub fn grouped(number: u64) -> impl Display {
    indicatif::HumanCount(number)
}

/// `1 round`, `2 rounds`.
fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as u64), if count == 1 { "" } else { "s" })
}
