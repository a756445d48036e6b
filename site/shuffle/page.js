/** @type {import("../shell/tools.js").Mount} */
export const mount = () => ({ open() {}, restart() {} });
