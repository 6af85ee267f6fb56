#![no_main]

fanfare_fuzz::target!(fact);
