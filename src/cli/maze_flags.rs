use crate::assignment::{Folder, Task};
use crate::error::{Error, Result};
use crate::exercise::maze::{Backtrack, Order};

// The flags with which `solve` and `rerun` override an assignment's settings. A doc comment here
// would replace those commands' own descriptions in `--help`.
#[derive(clap::Args)]
pub struct MazeFlags {
    /// Like right,left,down,up
    #[arg(long, value_name = "O")]
    order: Option<Order>,
    /// How Hansel and Gretel leave a dead end
    #[arg(long, value_name = "B")]
    backtrack: Option<Backtrack>,
}

impl MazeFlags {
    pub fn apply_to(&self, folder: &mut Folder) -> Result<()> {
        if matches!(folder.task, Task::Functions(_))
            && (self.order.is_some() || self.backtrack.is_some())
        {
            return Err(Error::Input("--order and --backtrack are only for mazes".to_owned()));
        }
        let settings = &mut folder.settings;
        settings.order = self.order.or(settings.order);
        settings.backtrack = self.backtrack.unwrap_or(settings.backtrack);
        Ok(())
    }
}
