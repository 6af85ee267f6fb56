#![no_main]

fanfare_fuzz::target!(script);
