# Draws speed.svg from performance.md: a bar for each table row whose last two cells are a ratio and its target.
BEGIN {
    FS = " *[|] *"
    left = 290
    decade = 200
}

function at(ratio) {
    return left + decade * log(ratio) / log(10)
}

$(NF > 2 ? NF - 2 : 1) ~ /^[0-9.]+×$/ {
    name[++rows] = $2
    ratio[rows] = $(NF - 2)
    target[rows] = $(NF - 1) + 0
}

END {
    bottom = 44 + 24 * rows
    printf "<svg xmlns='http://www.w3.org/2000/svg' width='760' height='%d' font-family='sans-serif' font-size='13'>\n",
        bottom + 28
    print "<rect width='100%' height='100%' fill='white'/>"
    print "<text x='12' y='22' font-weight='bold'>A wavefront's speed over its baseline's. A tick is the target.</text>"
    for (i = split("1 3 10 30 100", marks, " "); i > 0; i--)
        printf "<path d='M%.0f 38V%d' stroke='#ddd'/><text x='%.0f' y='%d' text-anchor='middle'>%d×</text>\n",
            at(marks[i]), bottom, at(marks[i]), bottom + 18, marks[i]
    for (i = 1; i <= rows; i++) {
        y = 20 + 24 * i
        printf "<text x='%d' y='%d' text-anchor='end'>%s</text>", left - 8, y + 13, name[i]
        printf "<rect x='%d' y='%d' width='%.0f' height='17' fill='%s'/>", left, y, at(ratio[i] + 0) - left,
            name[i] ~ /^CPU/ ? "#e0a458" : "#6fa8dc"
        printf "<text x='%.0f' y='%d'>%s</text>", at(ratio[i] + 0) + 6, y + 13, ratio[i]
        if (target[i] > 0)
            printf "<path d='M%.0f %dv21' stroke='black' stroke-width='2'/>", at(target[i]), y - 2
        print ""
    }
    print "</svg>"
}
