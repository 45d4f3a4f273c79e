// The script of every page on a web host.
import { start } from "./start.js";

start();
