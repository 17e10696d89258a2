//! The pages, driven in headless Chromium. Skipped where there is none, except in CI.

use crate::harness::{Desk, Ran, sample};

/// A width in pixels, and whether it is in dark mode.
type Screen = (u32, bool);

const SCREENS: [Screen; 4] = [(390, false), (390, true), (1280, false), (1280, true)];
const DESKTOP: Screen = (1280, false);

const HELPERS: &str = "
    const one = (selector) => document.querySelector(selector);
    const all = (selector) => [...document.querySelectorAll(selector)];
    const box = (selector) => one(selector).getBoundingClientRect();
    const press = (key, target = document.body) =>
        target.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true, cancelable: true }));
    const failed = (checks) => Object.keys(checks).filter((name) => !checks[name]).join();";

/// Runs `script` at the end of the page, and expects what it returns.
#[track_caller]
fn assert_sees(desk: &Desk, page: &str, (width, is_dark): Screen, script: &str, expected: &str) {
    let Some(browser) = ["chromium", "chromium-browser", "google-chrome"]
        .iter()
        .find_map(|name| which::which(name).ok())
    else {
        assert!(std::env::var_os("CI").is_none(), "CI needs Chromium");
        return;
    };
    let driver = format!(
        "<script>(async () => {{ {HELPERS}
            if (matchMedia('(prefers-color-scheme: dark)').matches !== {is_dark}) return 'the other colours';
            {script}
        }})().catch(String).then((seen) => seen === undefined || parent.postMessage(seen, '*'))</script></body>"
    );
    // A window cannot be as narrow as a phone, but a frame can.
    desk.write("driven.html", desk.read(page).replace("</body>", &driver)).write(
        "frame.html",
        format!(
            "<meta name=color-scheme content='light dark'><script>onmessage = (event) => document.title = `[[${{event.data}}]]`</script>
            <iframe src=driven.html width={width} height=844></iframe>"
        ),
    );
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
    command.arg(format!("--blink-settings=preferredColorScheme={}", u8::from(!is_dark)));
    #[cfg(unix)]
    command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    let dom = Ran::of(command.arg(desk.path("frame.html"))).stdout;
    let seen = dom.split_once("<title>[[").expect(&dom).1.split_once("]]").unwrap().0;
    assert_eq!(seen, expected, "at {width} px, dark: {is_dark}");
}

fn page_of(source: String) -> Desk {
    let desk = Desk::new();
    desk.write("a.rs", source).run("check a.rs --html page.html").exits(1);
    desk
}

#[test]
fn the_replay_opens_at_the_first_difference_and_obeys_the_keyboard() {
    let desk = page_of(sample("wrong/forest_right_down_left_up.rs"));
    assert!(
        !desk.read("page.html").contains("http:") && !desk.read("page.html").contains("https:")
    );
    let script = "
        const look = () => `${slider.value}:${all('.maze .differs').length}`;
        const seen = [one('.lit').textContent.trim(), one('#stack li').textContent, one('#position').textContent, look()];
        for (const key of ['ArrowLeft', 'Home', 'ArrowRight', 'd', 'Home']) { press(key); seen.push(look()); }
        press('p');
        await new Promise((done) => setTimeout(done, 10000));
        return [...seen, slider.value === slider.max].join(' / ');";
    let expected = "|| self.reaches(forest, row + 1, col) / reaches(2, 1), from line 24 / Step 3 / 3:2 / 2:0 / 0:0 / 1:0 / 3:2 / 0:0 / true";
    assert_sees(&desk, "page.html", DESKTOP, script, expected);
}

#[test]
fn an_arrow_steps_from_the_list_of_mazes_and_leaves_the_command_alone() {
    let desk = page_of(sample("wrong/forest_right_down_left_up.rs"));
    let script = "
        one('#scene').selectedIndex = 1;
        one('#scene').onchange();
        const [opened, step] = [Number(slider.value), one('#position').textContent];
        one('.command').parentElement.open = true;
        return failed({
            listKeepsItsMaze: !press('ArrowRight', one('#scene')) && Number(slider.value) === opened + 1,
            commandKeepsItsKeys: press('ArrowRight', one('.command')) && Number(slider.value) === opened + 1,
            commandIsWhole: one('.command').scrollWidth <= one('.command').clientWidth,
            stepsAgree: step === 'Step 8' && document.body.innerText.includes('step 8, at (3, 4)'),
            saysWhichHaveReplays: document.body.innerText.includes('Only the first three cases'),
        });";
    assert_sees(&desk, "page.html", (390, false), script, "");
}

#[test]
fn a_report_fits_a_phone_and_a_desktop_in_light_and_dark() {
    let desk = page_of(sample("wrong/forest_neighbour_back_in_other_order.rs"));
    let script = "
        const brightness = (colour) => colour.match(/\\d+/g).slice(0, 3).reduce((sum, part) => sum + part / 3, 0);
        const fits = [...one('#scene').options].every((_, at) => {
            one('#scene').selectedIndex = at;
            one('#scene').onchange();
            return box('#stage').height <= 844 && document.documentElement.scrollWidth <= innerWidth;
        });
        press('End');
        const [wall, open] = [getComputedStyle(one('.wall')).backgroundImage, getComputedStyle(one('.open')).backgroundColor];
        return failed({
            fits,
            isShort: document.documentElement.scrollHeight < 4000,
            wordsHaveRoom: all('.words').every((words) => !words.checkVisibility() || words.clientWidth > 250),
            wallsStandOut: Math.abs(brightness(wall.match(/rgb[^)]*/)[0]) - brightness(open)) > 100,
            legendHasWalls: one('#legend').innerText.includes('wall'),
            showsFinish: all('#student [data-badge=F]').length === 1,
            showsDirection: /[→←↓↑]/.test(one('#reference .maze').innerText),
        });";
    SCREENS.iter().for_each(|&screen| assert_sees(&desk, "page.html", screen, script, ""));
}

#[test]
fn a_homework_s_page_has_a_section_for_each_part_and_fits() {
    let desk = Desk::with_homework();
    desk.write("work/a.rs", sample("wrong/escape_exit_not_dotted.rs"));
    desk.write(
        "work/b.java",
        crate::harness::stairs("Stairs.java").replace("steps - 3", "steps - 4"),
    );
    desk.run("check work --assignment hw --html page.html").exits(1);
    let script = "
        const ids = all('[id]').map((each) => each.id);
        press('End');
        return failed({
            fits: document.documentElement.scrollWidth <= innerWidth,
            hasBoth: ['stairs', 'small'].every((part) => all('h2').some((each) => each.innerText.includes(part))),
            replays: all('#reference .trail').length > 0,
            hasNoTwinIds: new Set(ids).size === ids.length,
        });";
    [SCREENS[0], DESKTOP]
        .iter()
        .for_each(|&screen| assert_sees(&desk, "page.html", screen, script, ""));
}

#[test]
fn a_loop_is_the_first_thing_on_the_page_below_the_sum() {
    let desk = page_of(sample("wrong/forest_loop_over_directions.rs"));
    let script = "
        const points = all('#tally .number').map((cell) => cell.textContent);
        const isOnTop = box('.fix pre').bottom < 844 && box('#replay').top > box('.fix').bottom;
        return [points, isOnTop, one('.fix pre').textContent.includes('for ')].join();";
    assert_sees(&desk, "page.html", (390, false), script, "32/32,8/8,-20,true,true");
}

#[test]
fn a_step_off_the_edge_a_panic_and_a_circle_are_drawn() {
    let script = "return [all('.maze .outside').length, all('.maze .circle').length, one('.lit') !== null, one('#student p').textContent].join();";
    for (name, expected) in [
        ("forest_no_left_bound.rs", "1,0,true,It steps off the edge, to (0, -1)."),
        ("escape_crashes_with_no_exit.rs", "0,0,true,The run breaks off in solve(1, 1)."),
        ("forest_crumbs_never_read.rs", "0,2,true,It calls take_step(0, 0), again and again."),
    ] {
        assert_sees(
            &page_of(sample(&format!("wrong/{name}"))),
            "page.html",
            DESKTOP,
            script,
            expected,
        );
    }
}

#[test]
fn the_picture_of_a_large_maze_follows_the_search() {
    let desk = page_of(sample("wrong/forest_gives_up_after_500.rs"));
    let script = "
        const moves = Array.from({ length: 200 }, (_, at) => at + 1);
        return moves.filter((move) => (jump(move), all('#student .now').length !== 1)).join();";
    assert_sees(&desk, "page.html", (390, false), script, "");
}

fn graded_class() -> Desk {
    let desk = Desk::new();
    for (student, name) in [
        ("ann", "right/escape_chain.rs"),
        ("bob", "wrong/escape_never_left.rs"),
        ("cy #1", "wrong/escape_iterator.rs"),
    ] {
        desk.write(&format!("class/{student}.rs"), sample(name));
    }
    desk.run("grade class --out out").exits(0);
    desk
}

const LISTED: &str = "const listed = () => all('#students tr:not([hidden]) a').map((link) => link.getAttribute('href').split('/')[1]).join();";

#[test]
fn the_class_s_table_keeps_its_sort() {
    let script = format!(
        "{LISTED}
        if (window.name) return `${{window.name}} ${{listed()}}`;
        window.name = [1, 1].map((column) => (headings[column].firstChild.click(), listed())).join(' ');
        location.reload();"
    );
    let expected = "cy%20%231,bob,ann ann,bob,cy%20%231 ann,bob,cy%20%231";
    assert_sees(&graded_class(), "out/index.html", DESKTOP, &script, expected);
}

#[test]
fn the_class_page_finds_who_made_a_mistake_and_a_student_s_page_has_their_name() {
    let desk = graded_class();
    let script = format!(
        "{LISTED}
        const choose = (id, value) => {{
            one('#clear').click();
            one(id).value = value;
            one(id).dispatchEvent(new Event('input', {{ bubbles: true }}));
            return listed();
        }};
        const seen = [all('a.filter').map((link) => link.textContent), choose('#name', 'CY'), choose('#status', 'graded')];
        all('a.filter')[1].click();
        const fits = box('#students .file').width < 220 && document.documentElement.scrollWidth <= innerWidth;
        return [...seen, listed(), fits].join(' / ');"
    );
    let expected =
        "breaks no-loops,direction never tried / cy%20%231 / ann,bob,cy%20%231 / bob / true";
    SCREENS
        .iter()
        .for_each(|&screen| assert_sees(&desk, "out/index.html", screen, &script, expected));
    assert!(desk.read("out/index.html").contains(">67%<"));

    let feedback = desk.read("out/students/bob/feedback.html");
    assert!(feedback.contains("<h1>Escape: bob</h1>") && !feedback.contains("protections"));
    assert!(desk.read("out/students/bob/report.html").contains("protections"));
}

#[test]
fn a_function_s_page_draws_its_calls_and_marks_the_wrong_one() {
    let desk = Desk::new();
    let solver = "class A { static String encode(String s) {
        return s.isEmpty() ? \"<img src=x onerror=alert(1)>\" : \"1\" + s.charAt(0) + encode(s.substring(1));
    } }";
    desk.write("A.java", solver).copy_example("run-length");
    desk.run("check A.java --assignment run-length --case encode-05 --html page.html").exits(1);
    for screen in [SCREENS[0], SCREENS[3]] {
        let script = "return failed({
            marks: all('.tree mark').length === 1 && one('.tree mark').textContent.startsWith('encode(\"\")'),
            wrong: all('.tree .bad').length > 0,
            sides: one('.sides').textContent.includes('≠'),
            text: all('img').length === 0,
            fits: document.documentElement.scrollWidth <= innerWidth,
        })";
        assert_sees(&desk, "page.html", screen, script, "");
    }
}

#[test]
fn a_function_s_page_has_the_source_beside_the_tree_and_draws_grids() {
    let desk = Desk::new();
    desk.copy_example("flood-fill");
    let wrong = desk.read("flood-fill/reference/FloodFill.java").replacen("col - 1", "col", 1);
    desk.write("A.java", wrong)
        .run("check A.java --assignment flood-fill --html page.html")
        .exits(1);
    for screen in [SCREENS[0], SCREENS[3]] {
        let script = "
            const call = all('.tree button').findLast((each) => each.dataset.called > 0);
            call.click();
            const [tree, source] = [box('.tree'), box('.source')];
            return failed({
                called: one('.source .called').dataset.line === call.dataset.called,
                returned: one('.source .returned').dataset.line === call.dataset.returned,
                marked: one('.source .marked').textContent.includes('col > 0'),
                beside: innerWidth > 600 ? source.left >= tree.right : source.top >= tree.bottom,
                grids: all('.grids table').length === 3 && all('.grids mark').length === 2,
                fits: document.documentElement.scrollWidth <= innerWidth,
            })";
        assert_sees(&desk, "page.html", screen, script, "");
    }
}
