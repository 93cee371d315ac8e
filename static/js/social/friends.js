// A name that was added leaves its field. One that was refused stays, to be corrected.
import { $, on } from "../common/dom.js";

on("htmx:afterRequest", "#add-friend", (form, { detail }) => {
  const isUnchanged = $("#name").value === detail.requestConfig.formData.get("name");
  if (detail.successful && isUnchanged && !$("#notices .error")) form.reset();
});
