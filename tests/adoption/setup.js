export { installPackage as setup } from "./app.js";
