//! Distinct Hansel and Gretel submissions. Of every five, three are right and two are wrong.

macro_rules! styles {
    ($ending:literal) => {
        [
            include_str!(concat!("../../tests/corpus/right/forest_stack", $ending)),
            include_str!(concat!("../../tests/corpus/right/forest_neighbour", $ending)),
            include_str!(concat!("../../tests/corpus/wrong/forest_right_down_left_up", $ending)),
            include_str!(concat!("../../tests/corpus/right/forest_neighbour", $ending)),
            include_str!(concat!("../../tests/corpus/wrong/forest_not_erased", $ending)),
        ]
    };
}

// Each has a name of its own in it, so no two are the same.

pub fn rust(number: u32) -> String {
    let style = styles!(".rs")[number as usize % 5];
    style
        .replace("reaches", &format!("reaches_{number}"))
        .replace("free", &format!("free_{number}"))
}

pub fn java(number: u32) -> String {
    let style = styles!(".java")[number as usize % 5];
    style.replace("reaches", &format!("reaches{number}")).replace("last", &format!("last{number}"))
}
