import { watchDrafts } from "./drafts.js";
import { watchForms } from "./forms.js";
import { watchLinkForms } from "./links.js";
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
watchLinkForms();
watchWeighing();
watchLive();
watchQueue();
watchDrafts();
