//! Python and JavaScript, whose harnesses find the function as they run.

use std::ffi::OsString;
use std::process::Command;

use super::outline::pattern;
use super::workshop::find_tool;
use super::{COPY, Job, Workshop};
use crate::check::Halt;

pub fn python(job: &Job, workshop: &mut Workshop) -> Result<Vec<OsString>, Halt> {
    // On Windows, python3 is often a stub that opens the Store.
    let names: &[_] = if cfg!(windows) { &["py", "python"] } else { &["python3", "python"] };
    let python = find_tool(names, "Python")?;
    let (harness, copy) = ("matchfall_harness.py", format!("{COPY}.py"));
    workshop.write(harness, include_str!("harness/matchfall_harness.py"))?;
    workshop.write(&copy, &job.source)?;
    Ok(vec![python.into(), "-Xutf8".into(), harness.into(), copy.into()])
}

pub fn javascript(job: &Job, workshop: &mut Workshop) -> Result<Vec<OsString>, Halt> {
    let node = find_tool(&["node", "nodejs"], "JavaScript")?;
    let is_module = pattern(r#"(?m)^\s*(export\s|import\s*[\w{*"'])"#).is_match(&job.source);
    let copy = format!("{COPY}.{}", if is_module { "mjs" } else { "cjs" });
    workshop.write(&copy, &job.source)?;
    let mut syntax_check = Command::new(&node);
    syntax_check.args(["--check", &copy]);
    workshop.compile(syntax_check, job.alarm)?;

    // The only way to reach names that a file does not export is from inside it.
    let window = ";globalThis.matchfallLookUp = (matchfallName) => eval(matchfallName);";
    workshop.write(&copy, &format!("{}\n{window}\n", job.source))?;
    let harness = "matchfall_harness.mjs";
    workshop.write(harness, include_str!("harness/matchfall_harness.mjs"))?;
    Ok(vec![node.into(), harness.into(), copy.into(), job.heap_megabytes().to_string().into()])
}
