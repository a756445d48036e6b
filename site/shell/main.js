import { python } from "../runtime/python.js";
import { toast } from "../ui/feedback.js";
import { copy } from "../ui/transfer.js";
import { element } from "./dom.js";
import { address, allSaved, shownTool, startRouting } from "./router.js";
import { startStatus } from "./status.js";
import { startUndoKeys } from "./undo-keys.js";

python.start();
startStatus(allSaved);
startRouting();
startUndoKeys(() => shownTool()?.store);

element("#copy-link").addEventListener("click", () => {
  const written = address.write();
  if ("lack" in written) return toast(written.lack);
  const note = shownTool()?.page.linkNote?.() ?? "";
  copy(written.link, `Link copied. It holds your inputs, as the address always does. ${note}`);
});

// The fragment belongs to the router, so the skip link cannot use it.
element("#skip").addEventListener("click", (event) => {
  event.preventDefault();
  element("main").focus();
});
