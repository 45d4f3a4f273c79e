import { bundle } from "lightningcss";

/** @type {(major: number, minor?: number) => number} */
const version = (major, minor = 0) => (major << 16) | (minor << 8);

/** The oldest browsers that the README promises. */
const targets = {
  safari: version(16, 4),
  ios_saf: version(16, 4),
  chrome: version(111),
  edge: version(111),
  firefox: version(121),
};

/** Joins the styles, and rewrites what those browsers lack, such as `light-dark()`. */
export const bundleStyles = () => bundle({ filename: "www/styles/site.css", minify: true, targets }).code;
