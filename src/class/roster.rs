//! `--roster`: everyone who should have handed something in.

use std::path::Path;

use super::table::{Line, Table};
use crate::error::{Error, Result};
use crate::report::Person;

pub const STUDENT: &[&str] = &["student", "students", "username", "login", "netid", "user"];
pub const EMAIL: &[&str] = &["email", "emailaddress", "mail"];
pub const ID: &[&str] = &["id", "sid", "studentid", "userid", "idnumber"];
pub const NAME: &[&str] = &["name", "fullname", "studentname"];

pub fn read(path: &Path) -> Result<Vec<Person>> {
    let table = Table::read(path, &[STUDENT, EMAIL, ID, NAME])?;
    let [student, email, id, name] =
        [STUDENT, EMAIL, ID, NAME].map(|headings| table.column(headings));
    let student = if table.has_header() { student } else { Some(0) };
    let person = |line: &Line| {
        let address = line.cells.iter().find(|cell| email.is_none() && cell.contains('@'));
        let email = address.map_or(line.get(email), String::as_str);
        let called = [line.get(student), email, line.get(id), line.get(name)]
            .into_iter()
            .find(|cell| !cell.is_empty());
        let student =
            called.ok_or_else(|| table.fault(line, "this row names no student"))?.to_owned();
        Ok(Person {
            student,
            name: line.get(name).to_owned(),
            id: line.get(id).to_owned(),
            email: email.to_owned(),
        })
    };
    // A gradebook exported from Canvas has rows under its header that are not students.
    let is_canvas_s_own = |line: &&Line| {
        table.column(&["section"]).is_some() && id.is_some() && line.get(id).is_empty()
    };
    let people: Vec<Person> = table
        .rows
        .iter()
        .filter(|line| !is_canvas_s_own(line))
        .map(person)
        .collect::<Result<_>>()?;
    if people.is_empty() {
        Err(Error::Input(format!("{} names no students", path.display())))
    } else {
        Ok(people)
    }
}
