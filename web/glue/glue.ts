// What the Rust page imports. Its side of this is web/src/page/glue.rs.

export { checkText, startChecker } from "./checker";
export { copyFrom, download } from "./handing-out";
export { Draft } from "./drafts/draft";
export { deleteDraft, listDrafts } from "./drafts/store";
export { Editor, showReadOnly } from "./editor";
export { rescueFrom, showCrash } from "./rescue";
export { showFailure } from "./splash";
export { beginVisit, noteFirstFrame, noteTrouble } from "./visits";
