def assignment_page(s):
    return ""
