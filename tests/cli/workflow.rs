//! The steps of the workflow that `init` writes, run against a release that is served on loopback.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use serde_json::Value;

use crate::harness::{Desk, GRETEL, Ran, project, sample};
use crate::stranger::sysroot;

const TAG: &str = concat!("v", env!("CARGO_PKG_VERSION"));

/// Serves the desk's `site/`, and gives the URL of the repository there.
fn serve(desk: &Desk) -> String {
    let (listener, site) = (TcpListener::bind("127.0.0.1:0").unwrap(), desk.path("site"));
    let url = format!("http://{}/gretel.git", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            let lines = BufReader::new(&client).lines().map_while(Result::ok);
            let request = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
            let Some(path) = request.first().and_then(|line| line.split([' ', '?']).nth(1)) else {
                continue;
            };
            let (status, body) = std::fs::read(site.join(&path[1..]))
                .map_or(("404 Not Found", Vec::new()), |body| ("200 OK", body));
            let head = format!(
                "HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n",
                body.len()
            );
            let _ = client.write_all(&[head.into_bytes(), body].concat());
        }
    });
    url
}

fn yaml(text: &str) -> Value {
    serde_norway::from_str(text).unwrap()
}

fn workflow(desk: &Desk) -> Value {
    yaml(&desk.read("project/.github/workflows/gretel.yml"))
}

fn steps(workflow: &Value, job: &str) -> Vec<Value> {
    workflow["jobs"][job]["steps"].as_array().unwrap().clone()
}

/// A student's project with this solution, whose workflow looks for gretel on the desk's site.
fn desk_with(solution: &str) -> Desk {
    let desk = Desk::new();
    desk.run(&format!("init project --assignment escape --install-from {}", serve(&desk)))
        .exits(0)
        .says(&format!("push the tag {TAG} to http://127.0.0.1"));
    desk.write("project/src/lib.rs", sample(solution)).script("bin/rustup", "echo rustup \"$@\"");
    desk
}

/// Packs gretel with the release workflow's own step. Gives the archive's path on the desk.
fn publish(desk: &Desk) -> String {
    let release = yaml(&std::fs::read_to_string(project(".github/workflows/release.yml")).unwrap());
    let pack = steps(&release, "build").into_iter().find(|step| step["name"] == "Pack").unwrap();
    let (folder, target) =
        (format!("site/gretel/releases/download/{TAG}"), "x86_64-unknown-linux-musl");
    desk.write(&format!("{folder}/LICENSE"), "")
        .script(&format!("{folder}/dist/bin/gretel"), &format!("exec {GRETEL:?} \"$@\""));
    let mut shell = desk.program("bash");
    shell.current_dir(desk.path(&folder)).args(["-ec", pack["run"].as_str().unwrap()]);
    Ran::of(shell.env("GITHUB_REF_NAME", TAG).env("TARGET", target)).exits(0);
    format!("{folder}/gretel-{TAG}-{target}.tar.gz")
}

/// Runs the job as a runner with an empty cache does, up to the first step that fails.
fn run_job(desk: &Desk, workflow: &Value) -> Ran {
    let (mut log, mut facts) = (String::new(), BTreeMap::new());
    let path = std::env::var("PATH").unwrap();
    let path = format!("{}:{}/bin:{path}", desk.path("bin").display(), sysroot().display());
    for step in steps(workflow, "check") {
        let Some(script) = step["run"].as_str() else { continue };
        let holds = |test: &str| {
            let (name, value) = test.split_once(" != ").unwrap();
            facts.get(name).is_none_or(|fact| value != format!("'{fact}'"))
        };
        if !step["if"].as_str().is_none_or(|tests| tests.split(" && ").all(holds)) {
            continue;
        }
        desk.write("output", "");
        let mut shell = desk.program("bash");
        shell.current_dir(desk.path("project")).args(["-eo", "pipefail", "-c", script]);
        let variables = workflow["env"].as_object().unwrap();
        shell.envs(variables.iter().map(|(name, value)| (name, value.as_str().unwrap())));
        shell.envs(["HOME", "CARGO_HOME", "TMPDIR"].map(|name| (name, desk.path(""))));
        shell.env("GITHUB_OUTPUT", desk.path("output")).env("PATH", &path);
        // The site speaks only git's plain protocol, which cargo's own client does not.
        shell.env("CARGO_NET_GIT_FETCH_WITH_CLI", "true").env("no_proxy", "127.0.0.1");
        let ran = Ran::of(shell.env_remove("CARGO_TARGET_DIR"));
        log += &(ran.stdout + &ran.stderr);
        if ran.code != 0 {
            return Ran { code: ran.code, stdout: log, stderr: String::new() };
        }
        for (name, value) in desk.read("output").lines().filter_map(|line| line.split_once('=')) {
            let id = step["id"].as_str().unwrap();
            facts.insert(format!("steps.{id}.outputs.{name}"), value.to_owned());
        }
    }
    Ran { code: 0, stdout: log, stderr: String::new() }
}

#[test]
fn a_release_is_downloaded_and_grades_right_and_wrong() {
    let desk = desk_with("right/escape_chain.rs");
    publish(&desk);
    let ran = run_job(&desk, &workflow(&desk)).exits(0).says("40/40").says("rustup default 1.95");
    assert!(!ran.stdout.contains("from source"));
    desk.write("project/src/lib.rs", sample("wrong/escape_never_marks.rs"));
    run_job(&desk, &workflow(&desk)).exits(1).says("::error file=src/lib.rs");
}

#[test]
fn a_release_with_a_bad_or_missing_checksum_is_not_installed() {
    let desk = desk_with("right/escape_chain.rs");
    let checksum = format!("{}.sha256", publish(&desk));
    for text in ["0".repeat(64), String::new()] {
        desk.write(&checksum, text);
        run_job(&desk, &workflow(&desk)).exits(1).says("does not match its SHA-256");
    }
    std::fs::remove_file(desk.path(&checksum)).unwrap();
    run_job(&desk, &workflow(&desk)).exits(1).says("::error::Cannot download");
    assert!(!desk.path(".gretel").exists());
}

#[test]
fn without_a_release_the_tag_is_built_or_else_the_commit() {
    let desk = desk_with("right/escape_chain.rs");
    let git = |commands: &str| {
        let mut shell = desk.program("sh");
        let prefix =
            "cd source; git() { command git -c user.name=a -c user.email=a@x.edu \"$@\"; }";
        let mirror = "rm -rf ../site; git clone -q --bare . ../site/gretel.git; git -C ../site/gretel.git update-server-info";
        Ran::of(shell.args(["-ec", &format!("{prefix}; {commands}; {mirror}")])).exits(0).stdout
    };
    // This crate stands in for gretel, which takes minutes to build.
    let commit = |words: &str| {
        desk.write("source/src/main.rs", format!("fn main() {{ println!({words:?}) }}"));
        git("git init -q; git add .; git commit -qm a; git rev-parse HEAD").trim().to_owned()
    };
    let package = "name = \"gretel\"\nversion = \"0.1.0\"\n";
    desk.write("source/Cargo.toml", format!("[package]\n{package}"))
        .write("source/Cargo.lock", format!("version = 3\n[[package]]\n{package}"));
    let mut workflow = workflow(&desk);
    workflow["env"]["GRETEL_COMMIT"] = commit("the pinned commit").into();
    commit("the tagged commit");
    run_job(&desk, &workflow).exits(0).says("built from source").says("the pinned commit");
    workflow["env"]["GRETEL_COMMIT"] = "".into();
    run_job(&desk, &workflow).exits(1).says("Ask your instructor to publish it");
    git(&format!("git tag {TAG}"));
    run_job(&desk, &workflow).exits(0).says("the tagged commit");
}

#[test]
fn the_workflow_names_this_commit_and_the_assignment_s_compiler() {
    let desk = Desk::new();
    desk.run("assignment new own --java 21").exits(0);
    desk.edit("own/gretel.toml", "# rust = \"1.95\"", "rust = \"1.90\"");
    desk.run("init rust --assignment own").exits(0);
    assert!(desk.read("rust/.github/workflows/gretel.yml").contains("rustup default 1.90\n"));
    desk.run("init project --assignment own --lang java").exits(0).says("--install-from URL");
    let mut workflow = workflow(&desk);
    assert!(steps(&workflow, "check").iter().any(|step| step["with"]["java-version"] == "21"));
    let head =
        Ran::of(desk.program("git").env("GIT_DIR", project(".git")).args(["rev-parse", "HEAD"]));
    assert_eq!(workflow["env"]["GRETEL_COMMIT"], head.stdout.trim());
    // That is what the variable gives in a pull request from a fork.
    workflow["env"]["GRETEL_GIT"] = "".into();
    run_job(&desk, &workflow).exits(1).says("::error::Set GRETEL_GIT");
}

#[test]
fn the_project_s_workflow_builds_with_the_oldest_rust_that_it_claims() {
    let ci = yaml(&std::fs::read_to_string(project(".github/workflows/ci.yml")).unwrap());
    let jobs = ci["jobs"]["test"]["strategy"]["matrix"]["include"].as_array().unwrap();
    assert!(jobs.iter().any(|job| job["rust"] == env!("CARGO_PKG_RUST_VERSION")));
}
