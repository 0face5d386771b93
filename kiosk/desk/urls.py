from django.contrib import admin
from django.urls import path

from kiosk.desk.editor import views

# Not among the grammar admin's own pages, whose posts each hold the database's write lock.
urlpatterns = [path("admin/draft/", admin.site.admin_view(views.answer), name="grammar-draft")]
