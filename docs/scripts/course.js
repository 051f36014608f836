/** The course's address, whichever script this is bundled into. Courses that share a host differ in its path. */
export const COURSE = new URL(import.meta.url.slice(0, import.meta.url.lastIndexOf("/scripts/") + 1));
