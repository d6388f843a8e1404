//! Printing findings as they come, in the form that was asked for.

use super::{Args, Finding};
use crate::batch::json_line;
use crate::draw::playtest::{Table, csv, details, notes};
use crate::draw::{Screen, error};
use crate::options::Format;
use crate::status::{Failure, Status, print, tell};

enum Form {
    Json,
    Csv,
    Table(Table),
    Details,
}

pub struct Output<'a> {
    args: &'a Args,
    form: Form,
    screen: Screen,
    is_begun: bool,
    pub is_read: bool,
    pub status: Status,
}

impl<'a> Output<'a> {
    pub fn new(args: &'a Args, format: Format, files: &[&str]) -> Result<Self, Failure> {
        let form = if format.json {
            Form::Json
        } else if args.csv {
            print(&csv::heading())?;
            Form::Csv
        } else if args.details || files.len() == 1 {
            Form::Details
        } else {
            Form::Table(Table::new(files))
        };
        let screen = Screen::of_stdout();
        Ok(Self { args, form, screen, is_begun: false, is_read: true, status: Status::Answered })
    }

    pub fn put(&mut self, finding: &Finding) -> Result<(), Failure> {
        let is_first = !std::mem::replace(&mut self.is_begun, true);
        let bytes = match &self.form {
            Form::Json => json_line(finding),
            Form::Csv => csv::row(finding),
            Form::Table(table) => table.row(self.screen, finding, is_first).into_bytes(),
            Form::Details => details::report(self.screen, finding, is_first).into_bytes(),
        };
        self.is_read = print(&bytes)?;
        let about = |text: &str| format!("{}: {text}", finding.file);
        for warning in &finding.report.warnings {
            tell(&error::warning(&about(&warning.to_string())));
        }
        if let Some(shortfall) = notes::imprecision(finding, self.args.precision, self.args.compare)
        {
            tell(&error::warning(&about(&shortfall)));
        }
        if finding.in_range == Some(false) {
            let miss = notes::out_of_range(&finding.report, self.args.min_rate, self.args.max_rate);
            tell(&error::plain(&about(&miss)));
            self.status = self.status.max(Status::Failed);
        }
        Ok(())
    }

    /// Tells of a level that could not be read, in its place.
    pub fn refuse(&mut self, file: &str, failure: &Failure) -> Result<(), Failure> {
        if matches!(self.form, Form::Csv) {
            print(&csv::refusal(file, &failure.to_string()))?;
        }
        let status = failure.report_in_place(file, matches!(self.form, Form::Json))?;
        self.status = self.status.max(status);
        Ok(())
    }

    pub fn finish(self) -> Result<Status, Failure> {
        if self.is_begun && matches!(self.form, Form::Table(_) | Form::Details) {
            print(notes::disclaimer(self.screen).as_bytes())?;
        }
        Ok(self.status)
    }
}
