// The project installs no types for Node: the page must not come to rely on them.
declare module "node:*";
