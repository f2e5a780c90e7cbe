/* Puts the files named by the macros MODEL and REFERENCES in flash. */
    .section .files, "a"
    .global model_start, model_end, references_start, references_end
model_start:
    .incbin MODEL
model_end:
references_start:
    .incbin REFERENCES
references_end:
