# Writes countries.tsv: each zone that a country lists, with the country's code and name.
/^#/ { next }
NR == FNR { name[$1] = $2; next }
{ print $3 "\t" $1 "\t" name[$1] > "countries.tsv" }
