//! Zuma rows, and the fewest shots that clear them.
