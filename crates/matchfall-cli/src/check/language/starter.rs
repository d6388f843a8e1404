//! Files to start from, with the signature that judges give.

use std::io::{self, Write};
use std::path::Path;

use tempfile::Builder;

use super::Language;
use crate::check::Problem;

impl Language {
    pub fn starter_name(self, problem: Problem) -> String {
        let extension = match self {
            Self::Python => "py",
            Self::Java => "java",
            Self::Cpp => "cpp",
            Self::Rust => "rs",
            Self::Javascript => "js",
        };
        format!("{}.{extension}", problem.name())
    }

    /// Whether a file of this name is taken for this language.
    pub fn is_implied_by(self, path: &Path) -> bool {
        Self::of(path) == Some(self)
    }

    /// Fails if the file exists, and leaves none if it fails.
    pub fn write_starter(self, problem: Problem, path: &Path) -> io::Result<()> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        // Made as any file is, since a temporary one would be private to its owner.
        let mut file = Builder::new()
            .make_in(folder.unwrap_or(".".as_ref()), |path| std::fs::File::create_new(path))?;
        file.write_all(self.starter(problem).as_bytes())?;
        file.persist_noclobber(path).map(drop).map_err(|error| error.error)
    }

    fn starter(self, problem: Problem) -> String {
        let task = match problem {
            Problem::Settle => SETTLE_TASK,
            Problem::Zuma => ZUMA_TASK,
        };
        let comment = if self == Self::Python { "#" } else { "//" };
        let task: String = task.lines().map(|line| format!("{comment} {line}\n")).collect();
        format!("{task}\n{}", self.signature(problem))
    }

    fn signature(self, problem: Problem) -> &'static str {
        match (self, problem) {
            (Self::Python, Problem::Settle) => {
                "\nclass Solution:
    def candyCrush(self, board: list[list[int]]) -> list[list[int]]:
        return board\n"
            }
            (Self::Python, Problem::Zuma) => {
                "\nclass Solution:
    def findMinStep(self, board: str, hand: str) -> int:
        return -1\n"
            }
            (Self::Java, Problem::Settle) => {
                "class Solution {
    public int[][] candyCrush(int[][] board) {
        return board;
    }\n}\n"
            }
            (Self::Java, Problem::Zuma) => {
                "class Solution {
    public int findMinStep(String board, String hand) {
        return -1;
    }\n}\n"
            }
            (Self::Cpp, Problem::Settle) => {
                "class Solution {\npublic:
    vector<vector<int>> candyCrush(vector<vector<int>>& board) {
        return board;
    }\n};\n"
            }
            (Self::Cpp, Problem::Zuma) => {
                "class Solution {\npublic:
    int findMinStep(string board, string hand) {
        return -1;
    }\n};\n"
            }
            (Self::Rust, Problem::Settle) => {
                "impl Solution {
    pub fn candy_crush(board: Vec<Vec<i32>>) -> Vec<Vec<i32>> {
        board
    }\n}\n"
            }
            (Self::Rust, Problem::Zuma) => {
                "impl Solution {
    pub fn find_min_step(board: String, hand: String) -> i32 {
        -1
    }\n}\n"
            }
            (Self::Javascript, Problem::Settle) => {
                "/**\n * @param {number[][]} board\n * @return {number[][]}\n */
var candyCrush = function (board) {
    return board;\n};\n"
            }
            (Self::Javascript, Problem::Zuma) => {
                "/**\n * @param {string} board\n * @param {string} hand\n * @return {number}\n */
var findMinStep = function (board, hand) {
    return -1;\n};\n"
            }
        }
    }
}

const SETTLE_TASK: &str = "\
Clear every run of three or more equal pieces in a row or a column, all at once. Let the pieces
above fall, leaving 0 in the empty cells. Repeat until nothing clears, and return the board.
Row 0 is the top. A side has 3 to 50 cells, and colours are 1 to 2,000.";

const ZUMA_TASK: &str = "\
A shot puts any ball from the hand anywhere in the row. Three or more alike in a row go at once,
and so do those that then meet. Return the fewest shots that clear the row, or -1 if none do.
The row has 1 to 16 balls and the hand 1 to 5, of the colours R, Y, B, G and W.";
