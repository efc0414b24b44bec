// Shows the last boat while Python starts. It imports little, so that it need not wait for the other scripts.
import { preview } from "./database.js";
import { patch } from "./patch.js";
import "./privacy.js";

const show = (html) => html && patch(document.getElementById("page"), html);

// Python says so if storage is refused.
export const previewed = document.getElementById("too-old").hidden && preview().then(show, () => {});
