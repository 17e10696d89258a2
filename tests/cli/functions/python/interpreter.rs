//! Which Python runs, and what it is kept from.

use super::super::made_from;
use super::{FIBONACCI, fibonacci};
use crate::harness::{Desk, Ran};

fn check_with_path(desk: &Desk, folder: &str) -> Ran {
    Ran::of(desk.command("check fib.py --assignment task").env("PATH", desk.path(folder)))
}

fn real_python(desk: &Desk) -> String {
    Ran::of(desk.program("python3").args(["-c", "import sys; print(sys.executable, end='')"]))
        .stdout
}

#[test]
fn a_shim_or_a_virtual_environment_will_do() {
    let desk = fibonacci();
    desk.script(
        "shims/python3",
        &format!("echo a warning >&2; exec {} \"$@\"", real_python(&desk)),
    );
    check_with_path(&desk, "shims").exits(0);
    for (folder, flag) in [("linked", "--symlinks"), ("copied", "--copies")] {
        Ran::of(desk.program("python3").args(["-m", "venv", "--without-pip", flag, folder]))
            .exits(0);
        check_with_path(&desk, &format!("{folder}/bin")).exits(0);
    }
}

#[test]
fn with_no_python_that_suits_the_failure_is_the_graders() {
    let desk = fibonacci();
    check_with_path(&desk, "nowhere")
        .exits(3)
        .says("was not found")
        .says("install Python 3.9 or later");
    desk.script("old/python3", "echo gretel:cpython; echo gretel:3.8.10; echo gretel:/bin/sh");
    check_with_path(&desk, "old").exits(3).says("Python 3.8.10, which is too old");
    desk.edit("task/gretel.toml", "# python = \"3.11\"", "python = \"3.99\"");
    desk.run("check fib.py --assignment task").exits(3).says("install Python 3.99 or later");
}

#[test]
fn nothing_of_the_users_reaches_it() {
    let desk = fibonacci();
    for module in ["sitecustomize", "functools", "planted"] {
        desk.write(&format!("{module}.py"), "raise SystemExit");
    }
    let probe = "import functools, importlib.util, os\n@functools.cache\ndef fib(n, a=0, b=1):
    assert not importlib.util.find_spec('planted') and not importlib.util.find_spec('pip') and 'PROBE' not in os.environ";
    desk.write("a.py", probe.to_owned() + &FIBONACCI[FIBONACCI.find('\n').unwrap()..]);
    let mut command = desk.command("check a.py --assignment task");
    command.env("PYTHONPATH", desk.path("")).env("PYTHONOPTIMIZE", "1").env("PROBE", "x");
    Ran::of(&mut command).exits(0);
}

#[test]
fn the_order_of_a_set_is_the_same_in_every_run() {
    let desk = made_from(
        "letters.py",
        "def letters(text: str) -> list[str]:\n    return list(set(text))",
        "--input text=[a-h]",
    );
    Ran::of(desk.command("check letters.py --assignment task").env("PYTHONHASHSEED", "7")).exits(0);
}

#[test]
fn a_bundle_installs_python_only_if_the_image_lacks_it() {
    let desk = fibonacci();
    desk.write("gretel", b"\x7fELF\x02.............\x3e\0");
    desk.run("assignment bundle task --for autolab --out bundle --binary gretel").exits(0);
    desk.script("bin/apt-get", "echo apt-get \"$@\"");
    let path = format!("{}:{}", desk.path("bin").display(), std::env::var("PATH").unwrap());
    let set_up = || Ran::of(desk.program("sh").arg("bundle/setup.sh").env("PATH", &path));
    assert_eq!(set_up().exits(0).stdout, "");
    desk.script("bin/python3", "exit 1");
    set_up().exits(1).says("--no-install-recommends python3").says("offers no Python 3.9");
}
