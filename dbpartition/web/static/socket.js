// The page's link to `dbpartition serve`.
import { connect, page, receive } from "./page.js";

const socket = new WebSocket(new URL("events", location).href.replace("http", "ws"));
socket.onmessage = ({ data }) => receive(data);
socket.onclose = () => {
  page.inert = true;
  page.querySelector("dialog")?.remove();
  document.getElementById("stopped").hidden = false;
};
connect((event) => socket.send(event));
