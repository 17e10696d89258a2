use crate::harness::{Desk, project, sample};

#[test]
fn the_handout_s_example_gets_its_printed_answer() {
    let desk = Desk::new();
    desk.write("maze.txt", std::fs::read(project("cases/escape/handout.txt")).unwrap());
    let answer = "##########\n#.....   #\n#.###.## #\n#.# .. # #\n#.# .# # #\n#.##.#####\n#.# ..   #\n# # #. # #\n#####.####\n#   #.....\n# #  ..# #\n##########\n";
    assert_eq!(desk.run("solve maze.txt -").exits(0).stdout, answer);
    assert_ne!(desk.run("solve maze.txt - --order right,left,down,up").exits(0).stdout, answer);
    for name in ["escape_chain.rs", "escape_chain.java"] {
        desk.write(name, sample(&format!("right/{name}")))
            .run(&format!("solve maze.txt {name}.out --with {name}"))
            .exits(0);
        assert_eq!(desk.read(&format!("{name}.out")), answer);
    }
}

#[test]
fn each_row_of_crumbs_ends_in_a_space() {
    let desk = Desk::new();
    assert_eq!(desk.write("m", "2\n1 0\n1 1").run("solve m -").stdout, "true false \ntrue true \n");
}

#[test]
fn the_start_may_come_from_the_command_line() {
    let desk = Desk::new();
    assert_eq!(
        desk.write("m", "###\n#\n###").run("solve m - --start 1,1").stdout,
        "###\n#..\n###\n"
    );
}

#[test]
fn a_failure_leaves_no_output() {
    let desk = Desk::new();
    desk.write("bad", "2\ntrue true\ntrue maybe").run("solve bad out").exits(2).says("bad:3: ");
    desk.write("huge", "100000\n").run("solve huge out").exits(2).says("too large");
    desk.write("room", "5\n1 1 0 0 1\n1 1 1 0 1\n1 1 1 1 1\n1 1 0 1 1\n1 1 1 1 0\n")
        .run("solve room out --backtrack neighbour")
        .exits(2)
        .says("goes astray");
    desk.write("a.rs", sample("wrong/forest_no_left_bound.rs"))
        .run("solve room out --with a.rs")
        .exits(1)
        .says("outside the 5×5 maze");
    desk.run("solve room room").exits(2);
    assert!(!desk.path("out").exists());
}
