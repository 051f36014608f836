"""What helps a reader find the way: the course map, glossary links, search text and the printed book."""
