// An LMS finishes a registration when its window says that it is done.

import {byId} from "./page.js";

byId("close").addEventListener("click", () => {
  (window.opener || window.parent).postMessage({subject: "org.imsglobal.lti.close"}, "*");
});
