// File > Export > Picture or Animation.
#pragma once

namespace gridwright {

class Workspace;

/// Asks which of the workspace's views to export and how, and writes it. The workspace signals the outcome.
void exportPicture(Workspace& workspace);

} // namespace gridwright
