import { watchDrafts } from "./drafts.js";
import { watchForms } from "./forms.js";
import { watchLive } from "./live.js";
import { watchPickers } from "./picker.js";
import { watchQueue } from "./queue.js";
import { watchReader } from "./reader.js";
import { watchSelection } from "./selection.js";
import { watchWeighing } from "./weighing.js";

watchForms();
watchReader();
watchSelection();
watchPickers();
watchWeighing();
watchLive();
watchQueue();
watchDrafts();
