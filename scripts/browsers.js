/** The oldest browsers that the package runs in. The build, the linter and the manual are held to these. */
export const OLDEST_BROWSERS = { chrome: "115", firefox: "113", safari: "16.4" };
