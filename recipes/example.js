import { deleteNote, getNote, saveNote } from "./cache-aside.js";
import { redis } from "./setup.js";

await saveNote("tea", { title: "Tea note" });
console.log(await getNote("tea"));
await deleteNote("tea");
console.log(await getNote("tea"));
redis.destroy();
