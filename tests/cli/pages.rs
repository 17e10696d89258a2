//! The pages, driven in headless Chromium. Skipped where there is none, except in CI.

use crate::harness::{Desk, Ran, sample};

/// Runs `script` at the end of the page, and gives what it returns.
fn in_browser(desk: &Desk, page: &str, script: &str) -> Option<String> {
    let Some(browser) = ["chromium", "chromium-browser", "google-chrome"]
        .iter()
        .find_map(|name| which::which(name).ok())
    else {
        assert!(std::env::var_os("CI").is_none(), "CI needs Chromium");
        return None;
    };
    let driver = format!(
        "<script>(async () => {{ {script} }})().then((seen) => document.title = `[[${{seen}}]]`)</script></body>"
    );
    desk.write("driven.html", desk.read(page).replace("</body>", &driver));
    let mut command = desk.program(browser);
    command.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
    ]);
    command.args([
        "--disable-component-update",
        "--disable-sync",
        "--user-data-dir=profile",
        "--virtual-time-budget=20000",
        "--dump-dom",
    ]);
    #[cfg(unix)]
    command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    let dom = Ran::of(command.arg(desk.path("driven.html"))).stdout;
    Some(dom.split_once("<title>[[").expect(&dom).1.split_once("]]").unwrap().0.to_owned())
}

#[test]
fn the_replay_opens_at_the_first_difference_and_obeys_the_keyboard() {
    let desk = Desk::new();
    desk.write("a.rs", sample("wrong/forest_right_down_left_up.rs"))
        .run("check a.rs --html page.html")
        .exits(1);
    assert!(
        !desk.read("page.html").contains("http:") && !desk.read("page.html").contains("https:")
    );
    let script = "
        const press = (key) => document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
        const look = () => `${slider.value}:${document.querySelectorAll('.differs').length}`;
        const seen = [element('code').textContent, look()];
        for (const key of ['ArrowLeft', 'Home', 'ArrowRight', 'd', 'Home']) { press(key); seen.push(look()); }
        press('p');
        await new Promise((done) => setTimeout(done, 10000));
        return [...seen, slider.value === slider.max].join(' ');";
    if let Some(seen) = in_browser(&desk, "page.html", script) {
        assert_eq!(seen, "line 12: forest.set_crumb(row, col, true); 3:2 2:0 0:0 1:0 3:2 0:0 true");
    }
}

#[test]
fn the_class_s_table_sorts_by_score() {
    let desk = Desk::new();
    for (student, name) in [
        ("ann", "right/escape_chain.rs"),
        ("bob", "wrong/escape_never_left.rs"),
        ("cy #1", "wrong/escape_iterator.rs"),
    ] {
        desk.write(&format!("class/{student}.rs"), sample(name));
    }
    desk.run("grade class --out out").exits(0);
    let script = "
        const links = () => [...table.querySelectorAll('a')].map((link) => link.getAttribute('href').split('/')[1]).join();
        return [1, 1].map((column) => (headings[column].firstChild.click(), links())).join(' ');";
    if let Some(seen) = in_browser(&desk, "out/index.html", script) {
        assert_eq!(seen, "bob,cy%20%231,ann ann,cy%20%231,bob");
    }
}
