import { watchDrafts } from "./drafts.js";
import { watchForms } from "./forms.js";
import { watchLive } from "./live.js";
import { watchQueue } from "./queue.js";
import { watchReader } from "./reader.js";

watchForms();
watchReader();
watchLive();
watchQueue();
watchDrafts();
