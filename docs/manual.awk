# Turns `nlholo --help` into the man page. There, a heading ends in a colon, a term is indented by two, and its meaning
# by six.
function plain(text) {
    gsub(/-/, "\\-", text)
    return "\\&" text
}

BEGIN {
    print ".TH NLHOLO 1 \"\" \"nlholo " version "\" \"User Commands\""
    print ".SH NAME\nnlholo \\- turn pictures and 3D scenes into holograms for a spatial light modulator\n.nh\n.ad l"
}

/^Usage:/ { synopsis = 1; print ".SH SYNOPSIS"; next }
/^[^ ].*:$/ { synopsis = 0; print ".SH " toupper(substr($0, 1, length($0) - 1)); next }
/^      / { print plain(substr($0, 7)); next }
/^  / { print (synopsis ? ".br" : ".TP") "\n\\fB" plain(substr($0, 3)) "\\fR" }

END {
    print ".SH SEE ALSO\n.BR ImageMagick (1),\n.BR ffmpeg (1),\nand the manual in nlholo's documentation folder."
    exit NR == 0
}
