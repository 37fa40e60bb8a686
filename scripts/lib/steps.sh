# For scripts that run several long steps. When the script ends, however it ends, it prints the time of each.

step_times=""
step_name=""
step_start=0

time_line() {
    printf '%3d:%02d  %s' $(($1 / 60)) $(($1 % 60)) "$2"
}

# step NAME COMMAND...
step() {
    step_name=$1
    step_start=$SECONDS
    printf '\n=== %s\n' "$step_name"
    "${@:2}"
    local line
    line=$(time_line $((SECONDS - step_start)) "$step_name")
    echo "$line"
    step_times+=$line$'\n'
    step_name=""
}

print_step_times() {
    printf '\n%s' "$step_times"
    [ -z "$step_name" ] || echo "$(time_line $((SECONDS - step_start)) "$step_name") FAILED"
    echo "$(time_line "$SECONDS" "in all")"
}
trap print_step_times EXIT
