//! A large class's download in each layout, and its roster.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::submissions;

pub const LAYOUTS: [&str; 7] =
    ["folders", "canvas", "autolab", "moodle", "gradescope", "blackboard", "brightspace"];
/// Where a download holds earlier attempts too, each student has this many.
const ATTEMPTS: u32 = 3;
/// Gradescope's metadata has this many attempts for each student, with 13 KB of results each.
const HISTORY: u32 = 20;

/// It has no digits, which Brightspace's names would give to a student number.
fn person(id: u32) -> String {
    let letters =
        String::from_iter(id.to_string().bytes().map(|digit| char::from(digit - b'0' + b'a')));
    format!("Given{letters} Family{letters}")
}

pub fn roster(students: u32) -> String {
    let row = |id: u32| format!("{},s{id}@x.edu,s{id},s{id},\n", person(id));
    "name,email,login,GitHub username,Lab\n".to_owned()
        + &String::from_iter((1..=students).map(row))
}

fn name(layout: &str, id: u32, attempt: u32) -> Option<String> {
    let person = person(id);
    Some(match layout {
        "autolab" => format!("{attempt}_hw_s{id}@x.edu_3_maze.rs"),
        "blackboard" => format!("Lab_3_s{id}_attempt_2026-01-0{attempt}-10-00-00_maze.rs"),
        "brightspace" => {
            format!("{id}-9 - {person} - Jan {attempt}, 2026 905 PM - maze.rs")
        }
        _ if attempt > 1 => return None,
        "canvas" => {
            format!("{}_{id}_9{id}_maze.rs", person.rsplit(' ').collect::<String>().to_lowercase())
        }
        "moodle" => format!("{person}_{id}_assignsubmission_file/maze.rs"),
        "gradescope" => format!("export/submission_{id}/maze.rs"),
        _ => format!("hw5-s{id}/src/lib.rs"),
    })
}

pub fn write(layout: &str, students: u32, path: &Path) {
    let mut zip = ZipWriter::new(BufWriter::new(File::create(path).unwrap()));
    let options = SimpleFileOptions::default().compression_level(Some(1));
    for (id, attempt) in
        (1..=students).flat_map(|id| (1..=ATTEMPTS).map(move |attempt| (id, attempt)))
    {
        let Some(name) = name(layout, id, attempt) else { continue };
        zip.start_file(name, options).unwrap();
        let source = submissions::rust(id * ATTEMPTS + attempt) + "unsafe fn rejected() {}";
        zip.write_all(source.as_bytes()).unwrap();
        // A repository also has its starter's files.
        let cases = (0..44).map(|case| format!("cases/{case}.txt"));
        for file in cases.chain(["gretel.toml".to_owned()]).filter(|_| layout == "folders") {
            zip.start_file(format!("hw5-s{id}/{file}"), options).unwrap();
        }
    }
    if layout == "gradescope" {
        zip.start_file("export/submission_metadata.yml", options).unwrap();
        let test = "      - name: a case\n        score: 1.5\n        output: |\n".to_owned()
            + &"          It passed, and this is a line of what its report said about that.\n"
                .repeat(6);
        let results = "    :results:\n      tests:\n".to_owned() + &test.repeat(26);
        let time = "2026-01-05 10:00:00.000000000 Z";
        let history = format!("  - :created_at: {time}\n{results}").repeat(HISTORY as usize);
        for id in 1..=students {
            let submitter = format!("  - :name: {}\n    :email: s{id}@x.edu\n", person(id));
            let entry = format!(
                "submission_{id}:\n  :submitters:\n{submitter}  :created_at: {time}\n  :history:\n{history}"
            );
            zip.write_all(entry.as_bytes()).unwrap();
        }
    }
    zip.finish().unwrap().flush().unwrap();
}
