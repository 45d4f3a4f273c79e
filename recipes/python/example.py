from cache_aside import delete_note, get_note, save_note

save_note("tea", {"title": "Tea note"})
print(get_note("tea"))
delete_note("tea")
print(get_note("tea"))
