// What the Rust page imports. Its side of this is web/src/page/browser/glue.rs.

import "./limits";

export { checkText, orderTextures, takeTexture, warmUp } from "./checker";
export { fetchChunk } from "./chunks";
export { beginVideo, copyFrom, download } from "./handing-out";
export { Draft, deleteDraftsOf, draftsOf } from "./drafts/draft";
export { deleteDraft, listDrafts } from "./drafts/store";
export { Instance, useProgram } from "./instance";
export { fetchFromSite, keepLesson, keptLessons } from "./lessons";
export { Editor, fetchProgram, loadEditor, showReadOnly } from "./loading";
export { notesStarting, readNote, writeNote } from "./notes";
export { keepForOffline } from "./offline";
export { rescueFrom, showCrash } from "./rescue";
export { restUntilWoken, wakeFrameLoop } from "./resting";
export { showFailure } from "./splash";
export { droppedFiles, pickFiles, takeFiles } from "./taking-in";
export { beginVisit, noteFirstFrame, noteTrouble } from "./visits";
export { adaptContext } from "./webgl";
