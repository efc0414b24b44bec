"""Getting the text out of an XLSX, XLS or ODS file."""
