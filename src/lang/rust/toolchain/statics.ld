/* Gathers a submission's own statics, so that slot/harness/statics.rs can reset them. */
SECTIONS {
  .gretel.data : {
    gretel_data_start = .;
    *submission.submission.*.rcgu.o(.data .data.*)
    gretel_data_end = .;
  }
} INSERT AFTER .data;
SECTIONS {
  .gretel.zeroed : {
    gretel_zeroed_start = .;
    *submission.submission.*.rcgu.o(.bss .bss.*)
    gretel_zeroed_end = .;
  }
} INSERT AFTER .bss;
