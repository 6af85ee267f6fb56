#![no_main]

fanfare_fuzz::target!(bundle);
