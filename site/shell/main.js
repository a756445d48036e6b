import { python } from "../runtime/python.js";
import { toast } from "../ui/feedback.js";
import { copy } from "../ui/transfer.js";
import { element } from "./dom.js";
import { address, shownPage, startRouting } from "./router.js";
import { startStatus } from "./status.js";

python.start();
startStatus();
startRouting();

element("#copy-link").addEventListener("click", async () => {
  const link = await address.link();
  if (!link) return toast("This is too large for a link. Export it as a file instead.");
  const note = shownPage()?.linkNote?.() ?? "";
  copy(link, `Link copied. It holds your inputs, as the address always does. ${note}`);
});

// The fragment belongs to the router, so the skip link cannot use it.
element("#skip").addEventListener("click", (event) => {
  event.preventDefault();
  element("main").focus();
});
